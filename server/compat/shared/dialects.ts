import { STATUS_CODES } from 'node:http';
import { InvalidInput, type Refusal } from '../../core/errors.ts';
import type { Dialect } from '../../http/dialects.ts';

function failure(refusal: Refusal, error: string | undefined): object {
  const problems = refusal instanceof InvalidInput ? refusal.problems : [];
  const details = Object.fromEntries(problems.map(({ field, text }) => [field, text]));
  return {
    isValid: false,
    error,
    messages: [refusal.message],
    ...(problems.length > 0 && { details }),
  };
}

/** v8 and v9 have no envelope, and the mere presence of `error` means failure. */
export const bare: Dialect = {
  success: (data) => data,
  failure: (refusal) => failure(refusal, STATUS_CODES[refusal.status]),
};

/** Swarm's form posts have no envelope either, and their failures carry an `error` to show. */
export const formReplies: Dialect = {
  success: (data) => data,
  failure: (refusal) => failure(refusal, refusal.message),
};
