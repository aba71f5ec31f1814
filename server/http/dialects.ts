import type { Envelope, FailureMessages } from '../../models/contracts/calls.ts';
import { InvalidInput, type Refusal } from '../core/errors.ts';

/** How one generation of the API wraps its replies. */
export interface Dialect {
  success(data: unknown): unknown;
  failure(refusal: Refusal): unknown;
}

function messagesOf(refusal: Refusal): FailureMessages {
  if (!(refusal instanceof InvalidInput)) return [{ code: refusal.status, text: refusal.message }];
  return Object.fromEntries(
    refusal.problems.map(({ field, rule, text }) => [field, { [rule]: text }]),
  );
}

export const enveloped: Dialect = {
  success: (data): Envelope<unknown> => ({ error: null, messages: [], data }),
  failure: (refusal): Envelope<unknown> => ({
    error: refusal.status,
    messages: messagesOf(refusal),
    data: null,
  }),
};
