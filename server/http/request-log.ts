import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import { requestSeconds } from '../core/metrics.ts';

export const REQUEST_ID = 'X-Request-Id';
const PLAIN_ID = /^[\w.-]{1,64}$/;

/** Gives each request an id, or keeps its proxy's, then times and logs it. */
export function logRequests(log: Logger): RequestHandler {
  return (request, response, next) => {
    const given = request.get(REQUEST_ID) ?? '';
    const requestId = PLAIN_ID.test(given) ? given : randomUUID();
    response.set(REQUEST_ID, requestId);
    const { method } = request;
    const stop = requestSeconds.startTimer({ method });
    response.once('close', () => {
      const status = response.statusCode;
      const milliseconds = Math.round(stop({ status }) * 1000);
      // Only the route's pattern is logged: a path can hold a callback's token, or a private name.
      const route: unknown = request.route?.path;
      log.info({ requestId, method, route, status, milliseconds }, 'A request was answered');
    });
    next();
  };
}
