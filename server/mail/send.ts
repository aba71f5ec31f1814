import type { SendMailOptions } from 'nodemailer';
import { publicUrl } from '../core/address.ts';
import type { App } from '../core/context.ts';
import { BadRequest, messageOf, Outage, Unavailable } from '../core/errors.ts';
import type { TaskHandler } from '../queue/tasks.ts';
import { connectionTo } from './connection.ts';
import { asHtml, asText, type Letter } from './letter.ts';

declare module '../../models/db/records.ts' {
  interface TaskPayloads {
    /** A mail whose text is fixed when it is queued. */
    'mail.letter': Letter;
  }
}

const DEADLINE_SECONDS = 30;
const REASON_LENGTH = 200;

/** How the queue treats a task that sends mail. Eight tries cover about half an hour. */
export const MAIL_TASK = { lane: 'mail', attempts: 8 } as const;

export function hasMailServer({ settings }: App): boolean {
  return settings.mail.smtp_url !== undefined;
}

function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').trim();
}

function messageFrom({ settings }: App, letter: Letter): SendMailOptions {
  const { hostname } = new URL(publicUrl(settings));
  const idOf = (name?: string): string | undefined => name && `<${name}@${hostname}>`;
  const { sender = `notifications@${hostname}`, subject_prefix, use_replyto } = settings.mail;
  const { to, replyTo, thread, unsubscribe } = letter;
  // Addresses are passed as objects, so that no name or address can be parsed as a second
  // recipient.
  return {
    from: { name: oneLine(letter.fromName ?? 'Waggle'), address: sender },
    to: { name: '', address: to },
    replyTo: use_replyto && replyTo ? { name: '', address: replyTo } : undefined,
    subject: oneLine(`${subject_prefix} ${letter.subject}`),
    text: asText(letter.blocks),
    html: asHtml(letter.blocks),
    messageId: idOf(letter.id),
    inReplyTo: idOf(thread),
    references: idOf(thread),
    headers: {
      // Keeps out-of-office replies away.
      'Auto-Submitted': 'auto-generated',
      ...(unsubscribe && {
        'List-Unsubscribe': `<${unsubscribe}>`,
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      }),
    },
  };
}

/** A 5xx code is a permanent failure. Any other is retried. */
function asFailure(error: unknown, to: string): Error {
  const code = error instanceof Error && 'responseCode' in error ? Number(error.responseCode) : 0;
  const reason = `The mail to ${to} was not accepted: ${oneLine(messageOf(error)).slice(0, REASON_LENGTH)}`;
  return code >= 500 ? new BadRequest(reason) : new Outage(reason);
}

/** Hands a mail to the SMTP server. The type of its error tells the queue whether to retry. */
export async function deliver(app: App, letter: Letter, stopping?: AbortSignal): Promise<void> {
  const { smtp_url: url } = app.settings.mail;
  if (url === undefined) throw new Unavailable('This server has no mail server to send through.');

  const { createTransport } = await import('nodemailer');
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const signal = stopping ? AbortSignal.any([deadline, stopping]) : deadline;
  const transport = createTransport({ url, getSocket: connectionTo(signal) });
  try {
    await transport.sendMail(messageFrom(app, letter));
  } catch (error) {
    const late = `the mail server did not finish within ${DEADLINE_SECONDS} s`;
    throw asFailure(deadline.aborted ? late : error, letter.to);
  } finally {
    transport.close();
  }
}

export const sendLetter: TaskHandler<'mail.letter'> = {
  ...MAIL_TASK,
  run: ({ app }, letter, stopping) => deliver(app, letter, stopping),
};
