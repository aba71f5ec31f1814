import { promisify } from 'node:util';
import type { Request, Response } from 'express';
import { rateLimit } from 'express-rate-limit';
import { TooManyRequests } from '../core/errors.ts';

export type WriteLimit = (user: string, request: Request, response: Response) => Promise<void>;

/** Counts each user's writes, over the API and Git together, and refuses those past the limit. */
export function writeLimit(perMinute: number): WriteLimit {
  const count = promisify(
    rateLimit({
      windowMs: 60_000,
      limit: perMinute,
      keyGenerator: (_request, response) => response.locals.writer,
      handler: (_request, _response, next) =>
        next(new TooManyRequests(`Too many writes: the limit is ${perMinute} a minute.`)),
    }),
  );
  return (user, request, response) => {
    response.locals.writer = user;
    return count(request, response);
  };
}
