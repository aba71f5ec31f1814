import type { Envelope, FailureMessages } from '../../models/contracts/calls.ts';
import { InvalidInput, type Refusal } from '../core/errors.ts';

/** How one generation of the API wraps its replies. */
export interface Dialect {
  success(data: unknown): unknown;
  failure(refusal: Refusal): unknown;
}

/** A successful reply that also has `messages` for the envelope. */
export class ReplyWithMessages {
  readonly data: unknown;
  readonly messages: FailureMessages | string[];

  constructor(data: unknown, messages: ReplyWithMessages['messages']) {
    this.data = data;
    this.messages = messages;
  }
}

function messagesOf(refusal: Refusal): FailureMessages {
  if (!(refusal instanceof InvalidInput)) return [{ code: refusal.status, text: refusal.message }];
  return Object.fromEntries(
    refusal.problems.map(({ field, rule, text }) => [field, { [rule]: text }]),
  );
}

export const enveloped: Dialect = {
  success: (reply) =>
    reply instanceof ReplyWithMessages
      ? { error: null, messages: reply.messages, data: reply.data }
      : { error: null, messages: [], data: reply },
  failure: (refusal): Envelope<unknown> => ({
    error: refusal.status,
    messages: messagesOf(refusal),
    data: null,
  }),
};
