import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';

/** Runs `use` with the variables that keep some reviews' refs out of what Git lists. */
export async function hidingReviews(
  reviews: readonly number[],
  use: (env: Record<string, string>) => Promise<void>,
): Promise<void> {
  if (reviews.length === 0) return use({});
  // A file, since there can be more of them than the environment holds.
  const folder = await mkdtemp(join(tmpdir(), 'waggle-refs-'));
  try {
    const lines = reviews.map((id) => `hideRefs = refs/reviews/${id}\n`).join('');
    const file = join(folder, 'config');
    await writeFile(file, `[uploadpack]\n${lines}[receive]\n${lines}`);
    await use({
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'include.path',
      GIT_CONFIG_VALUE_0: file,
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Whether a request starts by listing refs of reviews. What is read of it is put back. */
export async function listsReviews(input: Readable): Promise<boolean> {
  await Promise.race([once(input, 'readable'), once(input, 'close')]);
  const start: Buffer | null = input.read();
  if (start === null) return false;
  input.unshift(start);
  return start.includes('command=ls-refs') && start.includes('ref-prefix refs/reviews/');
}
