import type { Response } from 'express';
import { LRUCache } from 'lru-cache';
import { inMilliseconds } from '../core/clock.ts';
import type { App } from '../core/context.ts';
import { TooManyRequests } from '../core/errors.ts';
import { perMinuteLimiter } from '../core/rate-limit.ts';

export type WriteLimit = (user: string, response?: Response) => Promise<void>;

/** A process takes this share of the limit at a time, so that few writes wait for the shared count. */
const SHARE = 1 / 100;

/** Writes that a process has reserved, and may let through until the minute ends. */
interface Allowance {
  left: number;
  isLast: boolean;
  until: Date;
}

/** Counts each user's writes, over the API and Git and in all processes, and refuses the excess. */
export function writeLimit({ database, mutex, settings }: App): WriteLimit {
  const perMinute = settings.limits.writes_per_minute;
  const portion = Math.ceil(perMinute * SHARE);
  const allowances = new LRUCache<string, Allowance>({ max: 100_000 });
  const limiter = perMinuteLimiter(database, 'writes', perMinute);

  async function allowanceOf(user: string): Promise<Allowance> {
    const known = allowances.get(user);
    if (known && known.until > new Date() && (known.left > 0 || known.isLast)) return known;

    const { consumedPoints: count, msBeforeNext } = await limiter.penalty(user, portion);
    const until = inMilliseconds(msBeforeNext);
    const excess = Math.max(0, count - perMinute);
    const allowance = { left: portion - excess, isLast: count >= perMinute, until };
    allowances.set(user, allowance);
    return allowance;
  }

  return (user, response) => {
    return mutex.run(`writes ${user}`, async () => {
      const allowance = await allowanceOf(user);
      allowance.left -= 1;
      if (allowance.left >= 0) return;
      response?.set('Retry-After', String(Math.ceil((+allowance.until - Date.now()) / 1000)));
      throw new TooManyRequests(`Too many writes: the limit is ${perMinute} a minute.`);
    });
  };
}
