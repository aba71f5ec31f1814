/** An error whose message is meant for the caller. Any other error is a bug. */
export abstract class Refusal extends Error {
  /** The HTTP status. Git and sockets use the same numbers. */
  abstract readonly status: number;
}

export interface FieldProblem {
  field: string;
  rule: string;
  text: string;
}

export class InvalidInput extends Refusal {
  readonly status = 400;
  readonly problems: readonly FieldProblem[];

  constructor(problems: readonly FieldProblem[]) {
    super(problems.map(({ field, text }) => `${field}: ${text}`).join(' '));
    this.problems = problems;
  }
}

export function invalidField(field: string, text: string): InvalidInput {
  return new InvalidInput([{ field, rule: 'invalid', text }]);
}

export class BadRequest extends Refusal {
  readonly status = 400;
}

export class NotSignedIn extends Refusal {
  readonly status = 401;
}

export class Forbidden extends Refusal {
  readonly status = 403;
}

export class NotFound extends Refusal {
  readonly status = 404;
}

export class MethodNotAllowed extends Refusal {
  readonly status = 405;
}

/** The request is fine, but the present state does not allow it. */
export class Conflict extends Refusal {
  readonly status = 409;
}

export class TooLarge extends Refusal {
  readonly status = 413;
}

export class Unprocessable extends Refusal {
  readonly status = 422;
}

export class TooManyRequests extends Refusal {
  readonly status = 429;
}

/** The feature is disabled in the settings. */
export class TurnedOff extends Refusal {
  readonly status = 501;
}

/** A call of Swarm's API that has no equivalent in Waggle. */
export class NotOffered extends Refusal {
  readonly status = 501;
}

/** Something that Waggle depends on is missing or busy. */
export class Unavailable extends Refusal {
  readonly status = 503;
}

/** Too much is waiting. The reply says in `Retry-After` when to ask again. */
export class Busy extends Unavailable {
  readonly retryAfterSeconds: number;

  constructor(message: string, retryAfterSeconds: number) {
    super(message);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Storing it would use the disk's reserve. */
export class OutOfRoom extends Refusal {
  readonly status = 507;
}

/** Another server has failed, and a retry may succeed. Users see the message. */
export class Outage extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether a system call failed with one of these codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Refuses a form that was opened before someone else's save. Without a `basis`, the last one wins. */
export function checkExpectedRevision(
  what: string,
  revision: number,
  basis: number | undefined,
): void {
  if (basis === undefined || basis === revision) return;
  throw new Conflict(`Someone else has changed this ${what} since you opened it.`);
}
