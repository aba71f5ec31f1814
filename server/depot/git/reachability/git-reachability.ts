import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { PointerMove } from '../../../../models/db/records.ts';
import { contentId } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { ChangedFile, Span } from '../../depot.ts';
import type { Reachability } from '../../reachability.ts';
import type { Git } from '../git.ts';
import type { ObjectReader } from '../reading/object-reader.ts';
import { PublishedObjects, publishedTips } from './published.ts';
import { walkObjects } from './walk.ts';

/** Bounds how long other callers wait for the object reader. */
const IDS_AT_ONCE = 1000;

const COMPARISONS_KEPT = 200;

/** A file in the repository. It is not backed up, since a backup holds no erased objects. */
const ERASED_MARK = 'waggle-erased';

interface Comparison extends Span {
  /** A weak reference, so that the comparison cache alone decides how long these stay in memory. */
  files: WeakRef<ChangedFile[]>;
}

const sidesByFiles = new WeakMap<
  ChangedFile[],
  Record<'left' | 'right', Set<string | undefined>>
>();

function holdersIn({ base, commit, files: weak }: Comparison, content: string): string[] {
  const files = weak.deref();
  if (!files) return [];
  const sides = sidesByFiles.get(files) ?? {
    left: new Set(files.map(({ left }) => contentId(left))),
    right: new Set(files.map(({ right }) => contentId(right))),
  };
  sidesByFiles.set(files, sides);
  return [
    ...(base && sides.left.has(content) ? [base] : []),
    ...(sides.right.has(content) ? [commit] : []),
  ];
}

export class GitReachability implements Reachability {
  readonly #git: Git;
  readonly #objects: ObjectReader;
  readonly #erasedMark: string;
  readonly #published: PublishedObjects;
  readonly #comparisons = new LRUCache<string, Comparison>({ max: COMPARISONS_KEPT });

  constructor(git: Git, objects: ObjectReader, repository: string) {
    this.#git = git;
    this.#objects = objects;
    this.#erasedMark = join(repository, ERASED_MARK);
    this.#published = new PublishedObjects(git);
  }

  async stored(ids: readonly string[]): Promise<Map<string, { isCommit: boolean }>> {
    const found = new Map<string, { isCommit: boolean }>();
    for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
      const batch = ids.slice(start, start + IDS_AT_ONCE);
      const infos = await this.#objects.infos(batch);
      for (const [index, id] of batch.entries()) {
        const info = infos[index];
        // Git also resolves an abbreviated id, and a branch that is named like an id.
        if (info?.id === id) found.set(id, { isCommit: info.type === 'commit' });
      }
    }
    return found;
  }

  noteComparison(span: Span, files: ChangedFile[]): void {
    this.#comparisons.set(`${span.base} ${span.commit}`, { ...span, files: new WeakRef(files) });
  }

  knownHolders(content: string): string[] {
    return [...this.#comparisons.values()].flatMap((one) => holdersIn(one, content));
  }

  unpublished(ids: readonly string[]): Promise<string[]> {
    return this.#published.lacking(ids);
  }

  async outside(commits: readonly string[], ids: readonly string[]): Promise<string[]> {
    const left = new Set(ids);
    const range = { heads: commits, excluding: await publishedTips(this.#git) };
    for await (const batch of walkObjects(this.#git, range)) {
      for (const id of batch) left.delete(id);
      if (left.size === 0) break;
    }
    return [...left];
  }

  /** Call this before the moves are made. */
  async noteMoves(moves: readonly PointerMove[]): Promise<void> {
    const erases = moves.some(
      ({ pointer: { kind }, to }) => to === null && (kind === 'version' || kind === 'shelf'),
    );
    if (erases) await writeFile(this.#erasedMark, '', { flush: true });
  }

  hasErasedWork(): boolean {
    return existsSync(this.#erasedMark);
  }
}
