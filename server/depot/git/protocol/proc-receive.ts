import { isUtf8 } from 'node:buffer';
import type { Duplex, Writable } from 'node:stream';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Push, PushResult, PushUpdate, PushVerdict } from '../../depot.ts';
import { ByteReader } from '../byte-reader.ts';
import { refOf, targetOf } from '../refs.ts';
import { packet, readSection, section } from './pkt-line.ts';

/**
 * Git asks this hook to make every ref move of a push. It only relays, over two pipes inherited
 * from the server: no second Node process starts, and there is no callback address to guard.
 * Some builds of `cat` splice, which holds a pipe's lock while they wait, and so hangs the push.
 */
export const PROC_RECEIVE_HOOK = `#!/bin/sh
# Waggle writes this file at every start. 3 carries the protocol, 4 the lines for the pusher.
exec 5<&0
dd bs=65536 <&5 >&3 2>/dev/null &
dd bs=65536 <&4 >&2 2>/dev/null &
exec dd bs=65536 <&3 2>/dev/null
`;

const MAX_REFUSAL_LENGTH = 1000;

/** `ref` stays bytes, because Git matches a report to the exact bytes that it sent. */
export function parseCommand(line: Buffer): PushUpdate & { ref: Buffer } {
  const [from = '', to = ''] = line.toString().split(' ');
  const ref = line.subarray(`${from} ${to} `.length);
  const target = targetOf(isUtf8(ref) ? ref.toString() : '');
  const idOrNull = (id: string): string | null => (/^0+$/.test(id) ? null : id);
  return { ref, target, from: idOrNull(from), to: idOrNull(to) };
}

export function reportOn(ref: Buffer, verdict: PushVerdict = {}): Buffer[] {
  if ('refusal' in verdict) {
    const reason = truncate(verdict.refusal, MAX_REFUSAL_LENGTH).replace(/\s+/g, ' ');
    return [packet('ng ', ref, ` ${reason}`)];
  }
  const renamed = verdict.storedAs ? [packet(`option refname ${refOf(verdict.storedAs)}`)] : [];
  return [packet('ok ', ref), ...renamed];
}

/** Speaks the hook's side of the protocol. Git never starts the hook if the push fails earlier. */
export async function answerHook(
  channel: Duplex,
  terminal: Writable,
  decide: (push: Push) => Promise<PushResult>,
): Promise<void> {
  const reader = new ByteReader(channel);
  const greeting = await readSection(reader);
  if (!greeting) return;
  channel.write(section(packet('version=1\0push-options')));

  const commands = await readSection(reader);
  const options = await readSection(reader);
  if (!commands || !options) return;

  const updates = commands.map(parseCommand);
  const atomic = /\batomic\b/.test(greeting.join(' '));
  const { verdicts, messages } = await decide({ updates, options: options.map(String), atomic });

  // Messages quote people's text, which must not send escape sequences to the pusher's terminal.
  terminal.write(messages.map((line) => `${line.replace(/\p{Cc}/gu, ' ')}\n`).join(''));
  const reports = updates.flatMap(({ ref }, index) => reportOn(ref, verdicts[index]));
  channel.write(section(Buffer.concat(reports)));
}
