// A runner that checks each candidate out, and judges it by the names of its files.

import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../server/core/errors.ts';
import type { Job } from '../harness/runner.ts';
import type { Client } from './client.ts';

/** A tree fails if it has a `broken-` file, or both `left-<n>` and `right-<n>`. */
export function isSound(files: readonly string[]): boolean {
  return files.every(
    (name) =>
      !name.startsWith('broken-') &&
      !(name.startsWith('left-') && files.includes(name.replace('left-', 'right-'))),
  );
}

export class CheckoutRunner {
  /** The trees that it has reported as passed. */
  readonly passed = new Set<string>();
  /** The first run of each of these reviews' candidates fails. */
  readonly flaky = new Set<number>();
  readonly problems: string[] = [];
  readonly #flaked = new Set<string>();
  readonly #client: Client;
  readonly #folder: string;

  constructor(client: Client, folder: string) {
    this.#client = client;
    this.#folder = folder;
  }

  start(job: Job): void {
    this.#run(job).catch((error: unknown) => this.problems.push(`The runner: ${messageOf(error)}`));
  }

  /** Null for a candidate that was dropped before it could be fetched. */
  async #checkOut({
    cloneUrl,
    ref,
    commit,
  }: Job): Promise<{ tree: string; files: string[] } | null> {
    const cwd = await mkdtemp(join(this.#folder, 'job-'));
    try {
      await this.#client.git(cwd, 'init', '--quiet', '--template=');
      // A pattern, since Git fails on a plain ref that is gone.
      await this.#client.git(cwd, 'fetch', '--quiet', '--depth=1', cloneUrl, `${ref}*:refs/job*`);
      const checkout = promisify(execFile)('git', ['checkout', '--quiet', commit], { cwd });
      if (!(await checkout.catch(() => null))) return null;
      const tree = (await this.#client.git(cwd, 'rev-parse', 'HEAD^{tree}')).trim();
      return { tree, files: await readdir(cwd) };
    } finally {
      await rm(cwd, { recursive: true, force: true });
    }
  }

  async #run(job: Job): Promise<void> {
    const checkout = await this.#checkOut(job);
    // It never reports on a `stuck-` file, so only a new version moves that review on.
    if (!checkout || checkout.files.some((name) => name.startsWith('stuck-'))) return;
    const { tree, files } = checkout;
    const flakes = this.flaky.has(Number(job.review)) && !this.#flaked.has(tree);
    this.#flaked.add(tree);
    const passes = isSound(files) && !flakes;
    if (passes) this.passed.add(tree);
    await this.#client.call('POST', job.update, { status: passes ? 'pass' : 'fail' });
  }
}
