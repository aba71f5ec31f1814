import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { schemas } from '../../models/db/schemas/index.ts';
import { features } from './features.ts';

const ROOT = join(import.meta.dirname, '../..');

/** What belongs to no feature, by the folders that write it. */
const INFRASTRUCTURE = {
  'server/core': [
    'installation',
    'events',
    'unprojected',
    'requests',
    'leases',
    'counters',
    'rateLimits',
  ],
  'server/access': ['tokens'],
  'server/queue': ['tasks', 'failedTasks'],
  realtime: ['presence', 'leaderViews', 'online', 'cursors'],
};

const READS = 'find|findOne|distinct|pluck|count|sum|preload';
const WRITES = 'insert|insertBatch|update|updateAll|replace|delete';

const sources = ['server', 'realtime']
  .flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((file) => join(top, file)),
  )
  .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|\/testing\//.test(file));

async function declarations() {
  const files = sources.filter((file) => /^server\/features\/.+\/feature\.ts$/.test(file));
  const modules = await Promise.all(files.map((file) => import(join(ROOT, file))));
  return files.map((file, index) => [dirname(file), Object.values(modules[index])[0]]);
}

async function owners() {
  const declared = (await declarations()).map(([folder, { owns = [] }]) => [folder, owns]);
  return [...Object.entries(INFRASTRUCTURE), ...declared].flatMap(([folder, collections]) =>
    collections.map((collection) => ({ collection, folder })),
  );
}

/** Handing a table on counts too, since the write could then be under any name. */
function mayWrite(text: string, collection: string) {
  const writes = `\\b${collection}\\s*\\.(${WRITES})\\(`;
  const handsOn = `\\b(db|tables)\\.${collection}\\b(?!\\s*\\.(${READS})\\()`;
  return new RegExp(`${writes}|${handsOn}`).test(text);
}

describe('features', () => {
  it('are all in the wiring', async () => {
    expect(new Set(features)).toEqual(new Set((await declarations()).map(([, one]) => one)));
  });

  it('give each collection exactly one owner', async () => {
    const owned = (await owners()).map(({ collection }) => collection);
    expect(owned.sort()).toEqual(Object.keys(schemas).sort());
  });

  it('write only the collections that they own', async () => {
    const all = await owners();
    const writes = sources.flatMap((file) => {
      const text = readFileSync(join(ROOT, file), 'utf8');
      return all.filter((one) => mayWrite(text, one.collection)).map((one) => ({ file, ...one }));
    });
    expect(writes.length).toBeGreaterThan(all.length);
    expect(writes.filter(({ file, folder }) => !file.startsWith(`${folder}/`))).toEqual([]);
  });
});
