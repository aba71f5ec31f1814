// Counts that all processes share. Each lasts for a minute from its first entry.
import type { Tables } from '../../models/db/database.ts';
import type { Tally } from '../../models/db/schemas/system.ts';
import { isDuplicateKey } from '../../models/db/table.ts';
import { inMilliseconds } from './clock.ts';

export const TALLY_MS = 60_000;

function changeRunning({ tallies }: Tables, id: string, count: number): Promise<Tally | null> {
  const running = { id, until: { $gt: new Date() } };
  return tallies.update(running, { $inc: { count } }, { inPassing: true });
}

async function start({ tallies }: Tables, id: string, count: number): Promise<Tally | null> {
  const lapsed = { id, until: { $lte: new Date() } };
  const $set = { count, until: inMilliseconds(TALLY_MS) };
  try {
    return await tallies.update(lapsed, { $set }, { upsert: true, inPassing: true });
  } catch (error) {
    if (isDuplicateKey(error)) return null;
    throw error;
  }
}

export async function addToTally(db: Tables, id: string, count: number): Promise<Tally> {
  const tally = (await changeRunning(db, id, count)) ?? (await start(db, id, count));
  return tally ?? addToTally(db, id, count);
}

export async function takeOneFromTally(db: Tables, id: string): Promise<void> {
  await changeRunning(db, id, -1);
}

export async function readTally({ tallies }: Tables, id: string): Promise<number> {
  return (await tallies.findOne({ id, until: { $gt: new Date() } }))?.count ?? 0;
}
