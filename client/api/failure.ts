import { t } from 'i18next';
import type { FailureMessages } from '../../models/contracts/calls.ts';

/** A call that failed, with words to show. */
export class Failure extends Error {
  /** The HTTP status, or 0 where no answer came. */
  readonly status: number;
  /** What is wrong with each bad field. */
  readonly fields: Record<string, string>;

  constructor(status: number, message: string, fields: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.fields = fields;
  }
}

export function failureFrom(status: number, messages: FailureMessages): Failure {
  if (Array.isArray(messages))
    return new Failure(status, messages.map(({ text }) => text).join(' '));
  const fields = Object.entries(messages).map(
    ([field, rules]) => [field, Object.values(rules).join(' ')] as const,
  );
  return new Failure(status, fields.map(([, text]) => text).join(' '), Object.fromEntries(fields));
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  console.error(error);
  return new Failure(500, t('errors.unexpected'));
}
