import type { Dirent } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode } from '../../core/errors.ts';

/** With more loose refs than this, Git lists them more quickly than they can be read here. */
const MAX_LOOSE_REFS = 40;

/** The description of a folder that has no ref, loose or packed. */
const NO_REFS = 'none';

type Listing = Map<string, string>;

/** Git itself takes the packed refs as unchanged while these facts are. */
async function describePacked(repository: string): Promise<string> {
  try {
    const { ino, size, ctimeNs } = await stat(join(repository, 'packed-refs'), { bigint: true });
    return `${ino} ${size} ${ctimeNs}`;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return NO_REFS;
    throw error;
  }
}

/** Git makes a folder with its first ref, and may remove it with its last. */
async function entriesIn(repository: string, folder: string): Promise<Dirent[]> {
  const path = join(repository, folder);
  try {
    return await readdir(path, { recursive: true, withFileTypes: true });
  } catch (error) {
    if (!hasCode(error, 'ENOENT') || (error as NodeJS.ErrnoException).path !== path) throw error;
    // This fails where there is no repository, or one that does not store its refs as files.
    await stat(join(repository, 'refs/heads/'));
    return [];
  }
}

/** All that Git reads to list the refs in a folder. Null if there is too much of it. */
async function describeRefs(repository: string, folder: string): Promise<string | null> {
  const entries = await entriesIn(repository, folder);
  if (entries.length > MAX_LOOSE_REFS) return null;
  const files = entries.filter((entry) => entry.isFile());
  const loose = await Promise.all(
    files.map(async ({ parentPath, name }) => {
      const file = join(parentPath, name);
      return `${file} ${await readFile(file, 'utf8')}`;
    }),
  );
  // The packed refs come last, since Git packs a ref before it deletes the loose one.
  return [...loose, await describePacked(repository)].join('\n');
}

/**
 * Keeps Git's listing of a folder of refs while their files stay the same. Nearly every request
 * needs the branches, and another process may have moved one.
 */
export class RefListing {
  readonly #repository: string;
  readonly #folder: string;
  readonly #askGit: () => Promise<Listing>;
  #kept: { files: string; listing: Listing } | undefined;

  constructor(repository: string, folder: string, askGit: () => Promise<Listing>) {
    this.#repository = repository;
    this.#folder = folder;
    this.#askGit = askGit;
  }

  /** A file may vanish while it is read. Git is asked then, and reports any real fault. */
  #describe(): Promise<string | null> {
    return describeRefs(this.#repository, this.#folder).catch(() => null);
  }

  async read(): Promise<Listing> {
    const files = await this.#describe();
    if (files === null) return this.#askGit();
    if (files === NO_REFS) return new Map();
    if (files === this.#kept?.files) return new Map(this.#kept.listing);

    const listing = await this.#askGit();
    if (files === (await this.#describe())) this.#kept = { files, listing: new Map(listing) };
    return listing;
  }
}
