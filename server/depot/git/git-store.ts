import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Remote } from '../../../models/rules/repositories/depots.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Copier, CopyOptions, Depot, DepotStore, PruneOptions } from '../depot.ts';
import { prepareGit } from './environment.ts';
import { createRepository } from './formats.ts';
import type { Git } from './git.ts';
import { type DepotOptions, GitDepot, newComparisons } from './git-depot.ts';
import { hasLeftovers, prune } from './leftovers/prune.ts';
import { findDamage, indexHistory, needsRepack, repack, snapshot } from './maintenance.ts';
import { pingHook } from './protocol/ping.ts';
import { cloneBare } from './upstream/clone.ts';
import { checkRemote } from './upstream/git-upstream.ts';

/** Keeps each depot as `depots/<name>.git` in the data folder. */
export class GitStore implements DepotStore {
  readonly #git: Git;
  readonly #folder: string;
  readonly #options: DepotOptions;
  readonly #open = new Map<string, GitDepot>();
  readonly #comparisons = newComparisons();

  private constructor(git: Git, folder: string, options: DepotOptions) {
    this.#git = git;
    this.#folder = folder;
    this.#options = options;
  }

  static async prepare(settings: () => Settings, log: Logger): Promise<GitStore> {
    const { data, limits } = settings();
    const folder = join(data, 'depots');
    await mkdir(folder, { recursive: true });
    const git = await prepareGit(join(data, 'git'), limits.push_bytes);
    return new GitStore(git, folder, { log, maxPushBytes: limits.push_bytes, settings });
  }

  #pathOf(name: string): string {
    return join(this.#folder, `${name}.git`);
  }

  open(name: string): Depot {
    const depot =
      this.#open.get(name) ??
      new GitDepot(this.#git, this.#pathOf(name), this.#comparisons, this.#options);
    this.#open.set(name, depot);
    return depot;
  }

  async create(name: string): Promise<void> {
    await createRepository(this.#git, this.#pathOf(name));
  }

  async copy(name: string, source: Remote, options: CopyOptions): Promise<void> {
    await this.remove(name);
    // The clone of a killed process may still be writing to its own folder.
    const tempFolder = await mkdtemp(`${this.#pathOf(name)}~`);
    await cloneBare(this.#git, source, tempFolder, options);
    await rename(tempFolder, this.#pathOf(name));
  }

  checkRemote(remote: Remote): Promise<void> {
    const idleTimeoutSeconds = this.#options.settings().mirrors.timeout_seconds;
    return checkRemote(this.#git, { remote, idleTimeoutSeconds });
  }

  async remove(name: string): Promise<void> {
    this.#open.get(name)?.close();
    this.#open.delete(name);
    for (const entry of await readdir(this.#folder)) {
      if (entry.split('~')[0] !== `${name}.git`) continue;
      await rm(join(this.#folder, entry), { recursive: true, force: true, maxRetries: 5 });
    }
  }

  async snapshot(name: string): Promise<Copier> {
    const copy = await snapshot(this.#git, this.#pathOf(name));
    return (dataFolder, state) => copy(join(dataFolder, 'depots', `${name}.git`), state);
  }

  findDamage(name: string): Promise<string | null> {
    return findDamage(this.#git.inRepository(this.#pathOf(name)));
  }

  repack(name: string, signal: AbortSignal): Promise<void> {
    return repack(this.#git, this.#pathOf(name), signal);
  }

  needsRepack(name: string): Promise<boolean> {
    return needsRepack(this.#pathOf(name));
  }

  hasLeftovers(name: string, before: Date): Promise<boolean> {
    return hasLeftovers(this.#pathOf(name), before);
  }

  prune(name: string, options: PruneOptions): Promise<void> {
    return prune(this.#git, this.#pathOf(name), options);
  }

  indexHistory(name: string, signal: AbortSignal): Promise<void> {
    return indexHistory(this.#git, this.#pathOf(name), signal);
  }

  ping(): Promise<void> {
    return pingHook(this.#git, join(this.#folder, '..', 'git'), this.#options);
  }

  async version(): Promise<string> {
    return (await this.#git.text(['--version'])).replace('git version ', '');
  }

  close(): void {
    for (const depot of this.#open.values()) depot.close();
  }
}
