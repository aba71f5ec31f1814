// Brings an imported repository's large files, from wherever git-lfs would get them.

import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Remote } from '../../../../models/rules/repositories/depots.ts';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import type { CommitRange, Depot } from '../../depot.ts';
import type { LargeFiles } from '../../large-files.ts';
import type { Git } from '../git.ts';
import { lfsClientFor } from './endpoints.ts';
import { ObjectStore } from './object-store.ts';
import { LargeFileRelay } from './relay.ts';

interface Copying {
  git: Git;
  source: Remote;
  settings: Settings;
  signal: AbortSignal;
}

/** As `git clone` reads a path: a work tree, a bare repository, or one named without `.git`. */
async function repositoryAt(git: Git, path: string): Promise<string> {
  const found = [join(path, '.git'), path, `${path}.git`].find((one) => existsSync(one)) ?? path;
  // A linked work tree shares the objects of its main one.
  return git.inRepository(found).text(['rev-parse', '--path-format=absolute', '--git-common-dir']);
}

async function copyFromFolder(
  store: LargeFiles,
  files: readonly LargeFile[],
  { git, source: { url }, signal }: Copying,
): Promise<void> {
  const repository = await repositoryAt(git, url.startsWith('file:') ? fileURLToPath(url) : url);
  const theirs = new ObjectStore(repository, () => Number.POSITIVE_INFINITY);
  for (const { oid, size } of files) {
    if ((await theirs.sizeOf(oid)) !== size) continue;
    await store.store(oid, createReadStream(theirs.pathOf(oid), { signal }));
  }
}

/** An object that the source lacks is skipped. Any other failure is thrown. */
export async function copyLargeFiles(
  depot: Depot,
  range: CommitRange,
  copying: Copying,
): Promise<void> {
  const files = await depot.largeFilesIn(range);
  if (files.length === 0) return;
  const { source: remote, settings, signal } = copying;
  const connection = { remote, signal, idleTimeoutSeconds: settings.mirrors.timeout_seconds };
  const client = await lfsClientFor(connection, settings.outbound.allow, 'download');
  if (!client) return copyFromFolder(depot.largeFiles, files, copying);
  return new LargeFileRelay(
    async () => client,
    depot.largeFiles,
    async () => files,
  ).get(range);
}
