import type { Lifetime } from '../../server/core/lifetime.ts';
import { scratchFolder } from '../harness/processes.ts';
import type { SeededRandom } from '../harness/random.ts';
import type { Client } from './client.ts';

/** What clients keep doing while things break. */
export interface Workload {
  name: string;
  /** One round of work. It resolves once the server has acknowledged its writes. */
  step(): Promise<void>;
  /** Compares what was acknowledged with what is stored, and gives the differences. */
  check(): Promise<string[]>;
}

export interface Scene {
  lifetime: Lifetime;
  random: SeededRandom;
  depot: string;
  reviews: number[];
}

export async function cloneFor(client: Client, { lifetime, depot }: Scene): Promise<string> {
  const folder = await scratchFolder(lifetime);
  await client.git(folder, 'init', '--quiet');
  await client.git(folder, 'remote', 'add', 'origin', `${client.account.url}/git/${depot}.git`);
  await client.git(folder, 'fetch');
  return folder;
}

export function notExactlyOnce(what: string, acknowledged: string[], stored: string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of stored) counts.set(item, (counts.get(item) ?? 0) + 1);
  return acknowledged
    .filter((item) => counts.get(item) !== 1)
    .map((item) => `${what} "${item}" is there ${counts.get(item) ?? 0} times.`);
}
