import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import type { PlacedFile } from '../../../models/contracts/editing/resolutions.ts';
import type { Edit, FileEntry } from '../../../models/contracts/repositories/diffs.ts';
import type { Pointer, PointerMove } from '../../../models/db/records.ts';
import type { Remote } from '../../../models/rules/repositories/depots.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Browser } from '../browsing.ts';
import type {
  Attributes,
  ChangedFile,
  Commit,
  CommitRange,
  Depot,
  Holder,
  MergedText,
  MergeResult,
  MergeSides,
  NewCommit,
  NewContent,
  SignedCommit,
  Span,
  StopOptions,
  StoppedMerge,
  TextSides,
  Transport,
  Tree,
} from '../depot.ts';
import type { FileContent, LargeFiles, PlacedLargeFile } from '../large-files.ts';
import type { Upstream } from '../upstream.ts';
import { addChangeId, withChangeIds } from './change-ids.ts';
import type { Git } from './git.ts';
import { copyLargeFiles } from './lfs/copy.ts';
import { lfsClientFor } from './lfs/endpoints.ts';
import { ObjectStore } from './lfs/object-store.ts';
import { LargeFileRelay } from './lfs/relay.ts';
import { Merger } from './merges.ts';
import { GitTransport, type TransportOptions } from './protocol/transport.ts';
import { GitReachability } from './reachability/git-reachability.ts';
import { readAttributes, withAttributeMarks } from './reading/attributes.ts';
import { CommitLog, newRecentRanges, type RecentRanges } from './reading/commit-log.ts';
import {
  changedFiles,
  differsInMorePaths,
  fileAt,
  isFolder,
  lineEdits,
  revisions,
} from './reading/compare.ts';
import { gitBrowser } from './reading/git-browser.ts';
import { isInSubmodule, pathsOf, readHistory, touch } from './reading/history.ts';
import { commitsMentioning, holdersOf } from './reading/holders.ts';
import { largeFilesIn, pointersAmong, withoutPointerLines } from './reading/lfs-pointers.ts';
import { ObjectReader } from './reading/object-reader.ts';
import { streamDiff, streamPatches } from './reading/patches.ts';
import { RefListing } from './ref-listing.ts';
import {
  BRANCHES,
  formerHeadsOf,
  listBranches,
  listRefs,
  listTags,
  packRefsIfMany,
  refOf,
  removeRefLocks,
  TAGS,
  updateRefs,
} from './refs.ts';
import { splitSignature } from './signed-commit.ts';
import { GitUpstream } from './upstream/git-upstream.ts';
import { mergeText, placeFiles, treeOf, writeCommit, writeTree } from './writes.ts';

/** How many branches of a depot have the listing of their former heads kept. */
const LISTED_BRANCHES = 8;

type Cache<Item> = LRUCache<string, Item[], () => Promise<Item[]>>;

/** Cached comparisons, for all depots. They are keyed by object ids, so they never go stale. */
export interface Comparisons {
  files: Cache<ChangedFile>;
  edits: Cache<Edit>;
  histories: Cache<string>;
  divergences: Cache<number>;
  ranges: RecentRanges;
}

function cacheOf<Item>(maxItems: number): Cache<Item> {
  return new LRUCache({
    maxSize: maxItems,
    sizeCalculation: (items) => items.length + 1,
    fetchMethod: (_key, _stale, { context: compute }) => compute(),
    ignoreFetchAbort: true,
  });
}

export function newComparisons(): Comparisons {
  return {
    files: cacheOf(150_000),
    edits: cacheOf(200_000),
    histories: cacheOf(500_000),
    divergences: cacheOf(15_000),
    ranges: newRecentRanges(),
  };
}

export interface DepotOptions extends TransportOptions {
  /** The current settings. */
  settings(): Settings;
}

/** A bare Git repository. */
export class GitDepot implements Depot {
  readonly transport: Transport;
  readonly browser: Browser;
  readonly largeFiles: LargeFiles;
  readonly reachability: GitReachability;
  readonly #git: Git;
  readonly #folder: string;
  readonly #objects: ObjectReader;
  readonly #merger: Merger;
  readonly #branches: RefListing;
  readonly #tags: RefListing;
  readonly #formerHeads = new LRUCache<string, RefListing>({
    max: LISTED_BRANCHES,
    memoMethod: (refs) => new RefListing(this.#folder, refs, () => listRefs(this.#git, [refs])),
  });
  readonly #commits: CommitLog;
  readonly #comparisons: Comparisons;
  readonly #log: DepotOptions['log'];
  readonly #settings: () => Settings;

  constructor(git: Git, folder: string, comparisons: Comparisons, options: DepotOptions) {
    this.#git = git.inRepository(folder);
    this.#folder = folder;
    this.#objects = new ObjectReader(this.#git);
    this.#merger = new Merger(this.#git, this.#objects);
    this.#branches = new RefListing(folder, BRANCHES, () => listBranches(this.#git));
    this.#tags = new RefListing(folder, TAGS, () => listTags(this.#git));
    this.#commits = new CommitLog(this.#git, comparisons.ranges, () => this.mailMap());
    this.#comparisons = comparisons;
    this.transport = new GitTransport(git, folder, options);
    this.largeFiles = new ObjectStore(folder, () => options.settings().limits.lfs_bytes);
    this.browser = gitBrowser(this.#git, this.#objects, this.largeFiles);
    this.reachability = new GitReachability(this.#git, this.#objects, folder);
    this.#log = options.log;
    this.#settings = options.settings;
  }

  branches(): Promise<Map<string, string>> {
    return this.#branches.read();
  }

  tags(): Promise<Map<string, string>> {
    return this.#tags.read();
  }

  async resolve(pointers: readonly Pointer[]): Promise<(string | null)[]> {
    const branches = pointers.flatMap((pointer) => (pointer.kind === 'branch' ? pointer.name : []));
    if (branches.length > 0 && branches.length === pointers.length) {
      const heads = await this.branches();
      return branches.map((name) => heads.get(name) ?? null);
    }
    const names = pointers.map(refOf);
    const refs = await listRefs(this.#git, names);
    return names.map((name) => refs.get(name) ?? null);
  }

  async isCommit(id: string): Promise<boolean> {
    return (await this.#objects.info(id))?.type === 'commit';
  }

  commits(range: CommitRange): AsyncIterable<Commit> {
    return this.#commits.read(range);
  }

  async listCommits(range: CommitRange): Promise<Commit[]> {
    const commits: Commit[] = [];
    for await (const commit of this.commits(range)) commits.push(commit);
    return withChangeIds(this.#objects, commits);
  }

  async mailMap(): Promise<string | null> {
    return (await this.#objects.info('HEAD:.mailmap'))?.id ?? null;
  }

  countCommits(range: CommitRange): Promise<number> {
    return this.#commits.count(range);
  }

  async divergence(base: string, head: string): Promise<{ ahead: number; behind: number }> {
    const range = `${base}...${head}`;
    const count = async (): Promise<number[]> =>
      (await this.#git.text(['rev-list', '--left-right', '--count', range]))
        .split('\t')
        .map(Number);
    const [behind = 0, ahead = 0] = await this.#comparisons.divergences.forceFetch(range, {
      context: count,
    });
    return { ahead, behind };
  }

  history(head: string, path = ''): Promise<readonly string[]> {
    return this.#comparisons.histories.forceFetch(`${head} ${path}`, {
      context: () => readHistory(this.#git, head, path),
    });
  }

  touch(spans: readonly Span[], path: string): Promise<boolean[]> {
    return touch(this.#git, spans, path);
  }

  pathsOf(spans: readonly Span[]): Promise<string[][]> {
    return pathsOf(this.#git, spans);
  }

  isInSubmodule(commit: string, path: string): Promise<boolean> {
    return isInSubmodule(this.#git, commit, path);
  }

  async commonAncestor(first: string, second: string): Promise<string | null> {
    return (await this.#git.text(['merge-base', first, second], { mayExitWithOne: true })) || null;
  }

  async contains(head: string, commit: string): Promise<boolean> {
    const question = ['merge-base', '--is-ancestor', commit, head];
    return (await this.#git.run(question, { mayExitWithOne: true })).code === 0;
  }

  async mergeBase(
    tip: string,
    head: string,
    others: readonly string[] = [],
  ): Promise<{ commit: string; isMerged: boolean } | null> {
    const question = ['merge-base', '--all', tip, head, ...others];
    const bases = (await this.#git.text(question, { mayExitWithOne: true })).split('\n');
    if (bases.length === 1) return bases[0] ? { commit: bases[0], isMerged: false } : null;
    return { commit: await this.#merger.combineBases(bases, head), isMerged: true };
  }

  holdersOf(commit: string): Promise<Holder[]> {
    return holdersOf(this.#git, commit);
  }

  commitsMentioning(
    words: readonly string[],
    options: { excluding: readonly string[]; max: number },
  ): Promise<Pick<Commit, 'id' | 'message'>[]> {
    return commitsMentioning(this.#git, words, options);
  }

  async formerHeads(branch: string): Promise<string[]> {
    return [...(await this.#formerHeads.memo(formerHeadsOf(branch)).read()).values()];
  }

  async changedFiles(from: string | null, to: string): Promise<ChangedFile[]> {
    const changed = await this.#comparisons.files.forceFetch(`${from} ${to}`, {
      context: async () => {
        const listed = await changedFiles(this.#git, from, to);
        const files = await withoutPointerLines(this.#objects, listed);
        return withAttributeMarks(this.#git, this.#objects, from, files);
      },
    });
    this.reachability.noteComparison({ base: from, commit: to }, changed);
    return changed;
  }

  differsInMorePaths(from: string, to: string, count: number): Promise<boolean> {
    return differsInMorePaths(this.#git, from, to, count);
  }

  streamDiff(span: Span): Readable {
    return streamDiff(this.#git, span);
  }

  streamPatches(span: Span): Readable {
    return streamPatches(this.#git, span);
  }

  fileAt(commit: string, path: string): Promise<FileEntry | null> {
    return fileAt(this.#git, commit, path);
  }

  attributes(
    commit: string,
    paths: readonly string[],
    names: readonly string[],
  ): Promise<Attributes[]> {
    return readAttributes(this.#git, this.#objects, { commit, paths }, names);
  }

  isFolder(commit: string, path: string): Promise<boolean> {
    return isFolder(this.#git, commit, path);
  }

  revisions(head: string, path: string): Promise<string[]> {
    return revisions(this.#git, head, path);
  }

  async contentSize(id: string): Promise<number | null> {
    const info = await this.#objects.info(id);
    return info?.type === 'blob' ? info.size : null;
  }

  content(id: string): Promise<Buffer> {
    return this.#objects.read(id);
  }

  async fileContent(id: string): Promise<FileContent | null> {
    const info = await this.#objects.info(id);
    if (info?.type !== 'blob') return null;
    const large = (await pointersAmong(this.#objects, [id], [info])).get(id);
    if (large && (await this.largeFiles.sizeOf(large.oid)) === large.size) {
      const path = this.largeFiles.pathOf(large.oid);
      return {
        size: large.size,
        isLarge: true,
        read: () => readFile(path),
        stream: () => createReadStream(path),
      };
    }
    return {
      size: info.size,
      isLarge: false,
      read: () => this.content(id),
      stream: () =>
        Readable.from(this.#git.stream(['cat-file', 'blob', id]), { objectMode: false }),
    };
  }

  largeFilesIn(range: CommitRange): Promise<PlacedLargeFile[]> {
    return largeFilesIn(this.#git, this.#objects, range);
  }

  copyLargeFiles(source: Remote, range: CommitRange, signal: AbortSignal): Promise<void> {
    const settings = this.#settings();
    return copyLargeFiles(this, range, { git: this.#git, source, settings, signal });
  }

  lineEdits(left: string, right: string, ignoreWhitespace = false): Promise<Edit[]> {
    return this.#comparisons.edits.forceFetch(`${left} ${right} ${ignoreWhitespace}`, {
      context: () => lineEdits(this.#git, left, right, ignoreWhitespace),
    });
  }

  treeOf(commit: string): Promise<Tree> {
    return treeOf(this.#objects, commit);
  }

  writeTree(parent: string | null, files: ReadonlyMap<string, NewContent>): Promise<Tree> {
    return writeTree(this.#git, parent, files);
  }

  merge(sides: MergeSides): Promise<MergeResult> {
    return this.#merger.apply(sides);
  }

  mergeHistories(sides: MergeSides): Promise<MergeResult> {
    return this.#merger.mergeHistories(sides);
  }

  stoppedMerge(sides: MergeSides, options: StopOptions): Promise<StoppedMerge | null> {
    return this.#merger.stopped(sides, options);
  }

  placeFiles(tree: Tree, removed: readonly string[], files: readonly PlacedFile[]): Promise<Tree> {
    return placeFiles(this.#git, tree, removed, files);
  }

  mergeText(sides: TextSides): Promise<MergedText> {
    return mergeText(this.#git, sides);
  }

  async writeCommit({ changeId, ...fields }: NewCommit): Promise<string> {
    const commit = await writeCommit(this.#git, fields);
    return changeId ? addChangeId(this.#git, this.#objects, { commit, changeId }) : commit;
  }

  async movePointers(moves: readonly PointerMove[]): Promise<void> {
    await this.reachability.noteMoves(moves);
    await updateRefs(this.#git, moves);
    if (!moves.some(({ pointer, to }) => pointer.kind === 'version' && to !== null)) return;
    // The refs have moved already, so a failure to pack them must not fail the write.
    await packRefsIfMany(this.#git, this.#folder).catch((error: unknown) =>
      this.#log.warn({ err: error }, 'Refs could not be packed'),
    );
  }

  clearStaleLocks(): Promise<void> {
    return removeRefLocks(this.#folder);
  }

  async signatureOf(commit: string): Promise<SignedCommit | null> {
    return splitSignature(await this.#objects.read(commit));
  }

  async defaultBranch(): Promise<string> {
    const ref = await this.#git.text(['symbolic-ref', '-q', 'HEAD'], { mayExitWithOne: true });
    return ref.slice(BRANCHES.length) || 'main';
  }

  async setDefaultBranch(name: string): Promise<void> {
    await this.#git.run(['symbolic-ref', 'HEAD', BRANCHES + name]);
  }

  upstream(remote: Remote, signal?: AbortSignal): Upstream {
    const { mirrors, outbound } = this.#settings();
    const connection = { remote, signal, idleTimeoutSeconds: mirrors.timeout_seconds };
    const relay = new LargeFileRelay(
      (operation) => lfsClientFor(connection, outbound.allow, operation),
      this.largeFiles,
      (range) => this.largeFilesIn(range),
    );
    return new GitUpstream(this.#git, connection, relay);
  }

  close(): void {
    this.#objects.close();
  }
}
