// A backup is a gzipped tar of a data folder's files, the database, and a manifest of both.
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { BadRequest, messageOf, Unavailable } from '../../../core/errors.ts';
import { filesUnder } from '../../../core/folders.ts';
import { asUnavailable } from '../../../core/outages.ts';
import { syncFolder } from '../../../core/secrets.ts';

export const DATABASE = 'database';
const MANIFEST = 'manifest.json';
const READ_BYTES = 1024 * 1024;

/** The folders, besides depots, whose content cannot be rebuilt. */
export const KEPT_FOLDERS = ['attachments', 'avatars'];

/** The name under which a backup stores the file that `ldap.ca_file` points to. */
export const CA_COPY = 'restored-ldap-ca.pem';

const Manifest = z.object({
  /** The release that made it. */
  version: z.string(),
  /** The number of migrations that its database has had. */
  format: z.int(),
  installation: z.string(),
  time: z.iso.datetime(),
  /** The SHA-256 of each other file. */
  files: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

async function checksums(folder: string): Promise<Record<string, string>> {
  const sums: Record<string, string> = {};
  for (const file of await filesUnder(folder)) {
    if (file === MANIFEST) continue;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(join(folder, file))) hash.update(chunk);
    sums[file] = hash.digest('hex');
  }
  return sums;
}

/** Tar would store the second of two hard-linked files as a link, and `unpack` takes no links. */
function asOwnFile(_path: string, stat: object): true {
  Object.assign(stat, { nlink: 1 });
  return true;
}

function checkSums(manifest: Manifest, found: Record<string, string>): void {
  const names = Object.keys({ ...manifest.files, ...found });
  const damaged = names.find((name) => found[name] !== manifest.files[name]);
  if (damaged) throw new Error(`${damaged} is not as it was written`);
}

/** Reads a backup as `unpack` would, but needs no room for it and does not block the server. */
export async function verify(file: string, signal?: AbortSignal): Promise<void> {
  const { Parser } = await import('tar');
  const found: Record<string, string> = {};
  const manifest: Buffer[] = [];
  const parser = new Parser({
    strict: true,
    filter: (_path, entry) => 'type' in entry && entry.type === 'File',
    onReadEntry(entry): void {
      if (entry.path === MANIFEST) {
        entry.on('data', (chunk) => manifest.push(chunk));
        return;
      }
      const hash = createHash('sha256');
      entry.on('data', (chunk) => hash.update(chunk));
      entry.on('end', () => Object.assign(found, { [entry.path]: hash.digest('hex') }));
    },
  });
  try {
    await pipeline(createReadStream(file), createGunzip(), parser, { signal });
    checkSums(Manifest.parse(JSON.parse(Buffer.concat(manifest).toString())), found);
  } catch (error) {
    signal?.throwIfAborted();
    throw new Unavailable(
      `The backup could not be restored, and is not kept: ${messageOf(error)}.`,
    );
  }
}

/** The file appears only once it is verified, and only its owner can read it. */
export async function pack(
  folder: string,
  facts: Omit<Manifest, 'files'>,
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  const { create } = await import('tar');
  const manifest: Manifest = { ...facts, files: await checksums(folder) };
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));
  const partial = `${file}.partial`;
  try {
    await pipeline(
      create(
        { cwd: folder, maxReadSize: READ_BYTES, portable: true, strict: true, filter: asOwnFile },
        await readdir(folder),
      ),
      // The gzip of `tar` would run on the main thread.
      createGzip(),
      createWriteStream(partial, { mode: 0o600, flush: true }),
      { signal },
    );
    await verify(partial, signal);
    await rename(partial, file);
    await syncFolder(dirname(file));
  } finally {
    await rm(partial, { force: true });
  }
}

/** Unpacks into an empty folder, and refuses a backup of which any byte differs. */
export async function unpack(file: string, folder: string): Promise<Manifest> {
  const { extract } = await import('tar');
  try {
    extract({
      file,
      // The asynchronous extractor keeps writing files after it has reported an error.
      sync: true,
      cwd: folder,
      strict: true,
      preserveOwner: false,
      filter: (_path, entry) => 'type' in entry && ['File', 'Directory'].includes(entry.type),
    });
    const manifest = Manifest.parse(JSON.parse(await readFile(join(folder, MANIFEST), 'utf8')));
    checkSums(manifest, await checksums(folder));
    return manifest;
  } catch (error) {
    throw (
      asUnavailable(error) ??
      new BadRequest(`${file} is not a whole Waggle backup: ${messageOf(error)}.`)
    );
  }
}
