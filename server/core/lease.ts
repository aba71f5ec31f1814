import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Tables } from '../../models/db/database.ts';
import { isDuplicateKey } from '../../models/db/table.ts';
import { inMilliseconds } from './clock.ts';
import type { Context } from './context.ts';
import { Unavailable } from './errors.ts';

/** How long a lease outlives a process that has died. */
export const LEASE_MS = 6000;
const RENEW_MS = LEASE_MS / 4;
const RETRY_MS = 50;
const TIMEOUT_MS = 120_000;

/** Calls `renew` with a new expiry at intervals while `work` runs. */
export async function whileRenewing<Result>(
  renew: (until: Date) => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<Result> {
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    // A lease survives one missed renewal, and in a long outage the work itself fails.
    renewal = renew(inMilliseconds(LEASE_MS)).catch(() => undefined);
  }, RENEW_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
  }
}

async function tryTake({ leases }: Tables, id: string, holder: string): Promise<boolean> {
  try {
    const $set = { holder, until: inMilliseconds(LEASE_MS) };
    await leases.update({ id, until: { $lt: new Date() } }, { $set }, { upsert: true });
    return true;
  } catch (error) {
    if (isDuplicateKey(error)) return false;
    throw error;
  }
}

/** Runs `work` while no other process holds the lease on `name`. */
export async function withLease<Result>(
  db: Tables,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const mine = { id: name, holder: randomUUID() };
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await tryTake(db, name, mine.holder))) {
    if (Date.now() > deadline) throw new Unavailable(`The ${name} is busy. Try again shortly.`);
    await sleep(RETRY_MS);
  }
  try {
    return await whileRenewing((until) => db.leases.update(mine, { $set: { until } }), work);
  } finally {
    // A failure is ignored: the lease expires anyway, and must not hide the work's result.
    await db.leases.delete(mine).catch(() => undefined);
  }
}

/** When a recurring job is next due, or null if it was never scheduled. A lease keeps that time. */
export async function nextRunOf({ db }: Context, job: string): Promise<Date | null> {
  return (await db.leases.findOne({ id: job }))?.until ?? null;
}

export async function setNextRun({ db }: Context, job: string, until: Date): Promise<void> {
  await db.leases.update({ id: job }, { $set: { holder: job, until } }, { upsert: true });
}
