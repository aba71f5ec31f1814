import type { ErrorRequestHandler, Response } from 'express';
import type { Logger } from 'pino';
import { BadRequest, Busy, Refusal } from '../core/errors.ts';
import { asUnavailable } from '../core/outages.ts';
import { REQUEST_ID } from './request-log.ts';

const CONTENT_HEADERS = [
  'Content-Type',
  'Content-Length',
  'Content-Encoding',
  'Content-Disposition',
];

class InternalError extends Refusal {
  readonly status = 500;
}

/** Wraps the errors of Express's middleware, such as for a range past the end of a file. */
class RejectedByMiddleware extends Refusal {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** What to tell the caller about an error. A bug is logged, and its details stay in the log. */
export function asRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof URIError) return new BadRequest('The address has a broken % escape.');

  if (error instanceof Error && 'expose' in error && error.expose && 'status' in error) {
    return new RejectedByMiddleware(Number(error.status), error.message);
  }

  log.error({ err: error }, 'A request failed');
  return (
    asUnavailable(error) ??
    new InternalError('Something went wrong on the server. Its log has the details.')
  );
}

/** The one place where errors become statuses. */
export function answerFailures(
  log: Logger,
  send: (response: Response, refusal: Refusal) => void,
): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const requestLog = log.child({ requestId: response.get(REQUEST_ID) });
    if (response.headersSent) {
      requestLog.info({ err: error }, 'A reply was cut short');
      response.destroy();
      return;
    }
    // Removes the headers of a file that was about to be sent, so that the error is not saved as
    // it.
    for (const header of CONTENT_HEADERS) response.removeHeader(header);
    response.set('Cache-Control', 'no-store');
    const refusal = asRefusal(error, requestLog);
    if (refusal instanceof Busy) response.set('Retry-After', String(refusal.retryAfterSeconds));
    send(response.status(refusal.status), refusal);
  };
}

export function sendAsText(response: Response, refusal: Refusal): void {
  response.type('text/plain').send(`${refusal.message}\n`);
}

/** For Git and feed readers, which send credentials only when challenged. */
export function sendAsChallenge(response: Response, refusal: Refusal): void {
  if (refusal.status === 401) response.set('WWW-Authenticate', 'Basic realm="Waggle"');
  sendAsText(response, refusal);
}
