import type { Readable, Writable } from 'node:stream';
import type { Choice, PlacedFile } from '../../models/contracts/editing/resolutions.ts';
import type {
  CodePage,
  Edit,
  FileAction,
  FileEntry,
} from '../../models/contracts/repositories/diffs.ts';
import type { Pointer, PointerMove } from '../../models/db/records.ts';
import type { Remote } from '../../models/rules/repositories/depots.ts';
import type { Browser } from './browsing.ts';
import type { FileContent, LargeFiles, PlacedLargeFile } from './large-files.ts';
import type { Guard, Reachability } from './reachability.ts';
import type { Upstream } from './upstream.ts';

declare module '../core/context.ts' {
  interface App {
    depots: DepotStore;
  }
}

// Features see a depot through these types alone. Ids of commits and contents are opaque, paths
// are literal, and nothing here names a Git ref or option.

export interface Identity {
  name: string;
  email: string;
}

/** Who wrote a commit, and when. */
export interface Signature extends Identity {
  /** Seconds and zone, as in `1700000000 +0900`. Now, unless given. */
  date?: string;
}

export interface Commit {
  id: string;
  parents: string[];
  /** As the depot's mail map has it. */
  author: Identity;
  /** The author, exactly as the commit has it. */
  signature: Signature;
  time: number;
  /** When it was first written. Amending and rebasing keep this. */
  authored: number;
  message: string;
  /** Its `change-id` header, which only `listCommits` reads. */
  changeId?: string;
  /** The head of the range from which this commit was reached. */
  reachedFrom: string;
}

/** The commits that are reachable from `heads`, and not from `excluding`. */
export interface CommitRange {
  heads: readonly string[];
  excluding: readonly string[];
}

/** A commit, and what it is compared with. */
export interface Span {
  base: string | null;
  commit: string;
}

export interface Holder {
  kind: 'branch' | 'tag';
  name: string;
  /** When a tag was made, or else when its commit was. */
  time: number;
}

export interface SignedCommit {
  signature: string;
  /** The bytes that were signed. */
  payload: Buffer;
  committerEmail: string;
}

export interface ChangedFile {
  path: string;
  /** Where a moved file was. */
  fromPath: string | null;
  action: FileAction;
  left: FileEntry | null;
  right: FileEntry | null;
  /** Null for a binary file, and for a large one. */
  lines: { added: number; removed: number } | null;
  /** `linguist-generated` in the earlier side's attributes, if it is specified. */
  generated?: boolean;
  /** The earlier side's attributes say that it is not to be compared as text. */
  markedBinary?: true;
  /** The code page that those attributes name. */
  encoding?: CodePage;
}

/** By name: true if set, false if unset, or its value. One that is not specified is left out. */
export type Attributes = Record<string, boolean | string>;

/** A set of files that no commit holds yet. */
export type Tree = string;

export interface MergeSides {
  base: string;
  onto: string;
  change: string;
}

export type MergeResult = { tree: Tree; changesNothing: boolean } | { conflicts: string[] };

export interface StopOptions {
  /** As `mergeHistories` does, and not as `merge` does. */
  byHistory: boolean;
  /** A larger text gets no markers. */
  maxBytes: number;
  maxFiles: number;
}

/** A merge as Git leaves it in a work tree when it stops. */
export interface StoppedMerge {
  /** With markers, where texts conflict. */
  tree: Tree;
  /** Each conflict. It is `marked` if it is one text that has both sides between markers. */
  conflicts: (Omit<Choice, 'chosen'> & { isMarked: boolean })[];
  /** The paths of the conflicts for which no side can be told, as when a folder was split. */
  unclear: string[];
}

/** Plain bytes keep the mode that their path has. Null removes the file. */
export type NewContent = Buffer | { bytes: Buffer; executable: boolean } | null;

export interface TextSides {
  base: string;
  ours: string;
  theirs: string;
}

export interface MergedText {
  /** With both sides between markers, where they conflict. */
  text: string;
  isClean: boolean;
}

export interface NewCommit {
  tree: Tree;
  parents: readonly string[];
  author: Signature;
  committer: Signature;
  message: string;
  /** For its `change-id` header. */
  changeId?: string;
}

export type PushTarget =
  | { kind: 'branch' | 'tag' | 'notes' | 'for' | 'shelve'; name: string }
  | { kind: 'review'; id: number }
  | { kind: 'unknown' };

export interface PushUpdate {
  target: PushTarget;
  /** The commit that the pusher expects the target to be at. */
  from: string | null;
  /** Null asks for a deletion. */
  to: string | null;
}

export interface Push {
  updates: PushUpdate[];
  options: string[];
  /** Either all updates happen or none. */
  atomic: boolean;
}

export type PushVerdict =
  | { refusal: string }
  /** `storedAs` is given where the commit went elsewhere than to the target. */
  | { storedAs?: Pointer };

export interface PushResult {
  /** One for each update, in order. */
  verdicts: PushVerdict[];
  /** Lines for the pusher's terminal. */
  messages: string[];
}

/** What the server says of one push, before, while and after its content arrives. */
export interface PushJudge {
  /** A reason for each update, if all can be refused unseen. Nothing is stored then. */
  screen(push: Push): Promise<string[] | null>;
  /** These two throw `OutOfRoom` at the disk's reserve. */
  checkRoom(bytes: number): Promise<void>;
  metered(content: AsyncIterable<Buffer>): AsyncIterable<Buffer>;
  decide(push: Push): Promise<PushResult>;
}

/** One request of a version-control client, and where its answer goes. */
export interface WireExchange {
  input: Readable;
  output: Writable;
  /** Null if the client may see all that the depot holds. */
  guard: Guard | null;
  /** The protocol version that the client asked for. */
  protocol: string;
}

/** A client that stays connected for a whole fetch or push. Nothing here ends its `output`. */
export interface WireSession extends Omit<WireExchange, 'guard'> {
  /** What the client may see at this moment. It throws once that is nothing. */
  guardNow(): Promise<Guard | null>;
}

/** How clients clone, fetch and push. */
export interface Transport {
  advertise(purpose: 'fetch' | 'push', exchange: WireExchange): Promise<void>;
  serveFetch(exchange: WireExchange): Promise<void>;
  /** Stores the pushed content, and leaves every pointer to the judge. */
  receivePush(exchange: WireExchange, judge: PushJudge): Promise<void>;
  fetchSession(session: WireSession): Promise<void>;
  pushSession(session: WireSession, judge: PushJudge): Promise<void>;
}

export interface Depot {
  readonly transport: Transport;
  readonly browser: Browser;
  readonly largeFiles: LargeFiles;
  readonly reachability: Reachability;

  /** Each branch's head, by name. */
  branches(): Promise<Map<string, string>>;
  /** The object that each tag resolves to, by name. That is nearly always a commit. */
  tags(): Promise<Map<string, string>>;
  /** What each pointer points at, in order. */
  resolve(pointers: readonly Pointer[]): Promise<(string | null)[]>;
  isCommit(id: string): Promise<boolean>;
  /** Null if it is not signed. */
  signatureOf(commit: string): Promise<SignedCommit | null>;
  /** Parents come before their children. */
  commits(range: CommitRange): AsyncIterable<Commit>;
  /** The same at once, each with its `changeId`. */
  listCommits(range: CommitRange): Promise<Commit[]>;
  /** The content id of the mail map, on which a commit's `author` depends. Null without one. */
  mailMap(): Promise<string | null>;
  countCommits(range: CommitRange): Promise<number>;
  /** How many commits only `head` has, and how many only `base`. */
  divergence(base: string, head: string): Promise<{ ahead: number; behind: number }>;
  /** The history of a file or folder up to `head`. With no path, all commits. */
  history(head: string, path?: string): Promise<readonly string[]>;
  /** For each span, whether a file or folder differs between its ends. */
  touch(spans: readonly Span[], path: string): Promise<boolean[]>;
  /** For each span, the paths that differ between its ends. With no base, a commit's own. */
  pathsOf(spans: readonly Span[]): Promise<string[][]>;
  isInSubmodule(commit: string, path: string): Promise<boolean>;
  /** Null if the two share no history. */
  commonAncestor(first: string, second: string): Promise<string | null>;
  /** Whether `commit` is `head` or one of its ancestors. */
  contains(head: string, commit: string): Promise<boolean>;
  /**
   * The merge base of `tip` and `head`, where `head` counts as containing `others` too. Several
   * merge bases are merged into a commit that no pointer keeps. Null if they share no history.
   */
  mergeBase(
    tip: string,
    head: string,
    others?: readonly string[],
  ): Promise<{ commit: string; isMerged: boolean } | null>;
  /** The branches and tags that contain a commit. */
  holdersOf(commit: string): Promise<Holder[]>;
  /**
   * The newest `max` commits of all branches and tags whose messages have one of the `words`, without
   * those that `excluding` reaches.
   */
  commitsMentioning(
    words: readonly string[],
    options: { excluding: readonly string[]; max: number },
  ): Promise<Pick<Commit, 'id' | 'message'>[]>;
  /** Where a branch was before each time that it was rewritten or deleted. */
  formerHeads(branch: string): Promise<string[]>;

  /** Sorted by path. With no `from`, every file of `to` is an add. */
  changedFiles(from: string | null, to: string): Promise<ChangedFile[]>;
  /**
   * Whether more than `count` paths differ, without listing them all. A moved file has two paths.
   */
  differsInMorePaths(from: string, to: string, count: number): Promise<boolean>;
  /** What `git apply` takes, binary files included. */
  streamDiff(span: Span): Readable;
  /** What `git am` takes: a mail for each commit that changes a file, and is no merge. */
  streamPatches(span: Span): Readable;
  fileAt(commit: string, path: string): Promise<FileEntry | null>;
  /** What the `.gitattributes` files of a commit say of each path, which need not exist there. */
  attributes(
    commit: string,
    paths: readonly string[],
    names: readonly string[],
  ): Promise<Attributes[]>;
  isFolder(commit: string, path: string): Promise<boolean>;
  /** The commits along first parents that changed a path, oldest first. */
  revisions(head: string, path: string): Promise<string[]>;
  /** Null if the depot has no such content. */
  contentSize(id: string): Promise<number | null>;
  content(id: string): Promise<Buffer>;
  /** Unlike `content`, it follows a pointer to its large file, if the depot has that. */
  fileContent(id: string): Promise<FileContent | null>;
  /** The large files that a range of commits points to, whether the depot has them or not. */
  largeFilesIn(range: CommitRange): Promise<PlacedLargeFile[]>;
  /** Gets the large files of these commits from the repository that the depot is a copy of. */
  copyLargeFiles(source: Remote, range: CommitRange, signal: AbortSignal): Promise<void>;
  /** The edits between two contents, taken as lines of bytes. */
  lineEdits(left: string, right: string, ignoreWhitespace?: boolean): Promise<Edit[]>;

  treeOf(commit: string): Promise<Tree>;
  /** The files of `parent` with some replaced, or removed where the content is null. */
  writeTree(parent: string | null, files: ReadonlyMap<string, NewContent>): Promise<Tree>;
  /** Applies what `change` did since `base` to `onto`, which may be a tree. */
  merge(sides: MergeSides): Promise<MergeResult>;
  /** Merges `change` into `onto` by their histories, but brings in nothing that `base` has. */
  mergeHistories(sides: MergeSides): Promise<MergeResult>;
  /** One of those two merges, with what it takes to resolve it. Null if too many files conflict. */
  stoppedMerge(sides: MergeSides, options: StopOptions): Promise<StoppedMerge | null>;
  /** The files of `tree` without those at `removed`, and with stored files put in. */
  placeFiles(tree: Tree, removed: readonly string[], files: readonly PlacedFile[]): Promise<Tree>;
  mergeText(sides: TextSides): Promise<MergedText>;
  /** The commit is on no branch until a pointer is moved to it. */
  writeCommit(commit: NewCommit): Promise<string>;
  /** Makes all the moves or, with a `Conflict`, none: each pointer must be at its `from`. */
  movePointers(moves: readonly PointerMove[]): Promise<void>;
  /** Removes the lock files of a killed write. Only for the holder of the depot's lease. */
  clearStaleLocks(): Promise<void>;

  defaultBranch(): Promise<string>;
  setDefaultBranch(name: string): Promise<void>;

  upstream(remote: Remote, signal?: AbortSignal): Upstream;
}

export interface CopyOptions {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(fraction: number): void;
}

/** What a copy of a depot holds, beyond the pointers that were listed. */
export interface CopyState {
  /** Made in this order, whether the listing has them already or not. */
  moves: readonly PointerMove[];
  /** Commits that no pointer reaches. */
  unsettled: readonly string[];
  defaultBranch: string;
}

/** Copies a depot into the layout of a data folder. It throws if the copy is damaged. */
export type Copier = (dataFolder: string, state: CopyState) => Promise<void>;

export interface PruneOptions {
  /** Whatever was written or reused since then stays. */
  before: Date;
  /** The commits and trees that are needed, though no pointer may lead to them. */
  needed(): Promise<string[]>;
  /** Runs the last step as the holder of the depot's lease. */
  exclusively(step: () => Promise<void>): Promise<void>;
  signal: AbortSignal;
}

export interface DepotStore {
  open(name: string): Depot;
  create(name: string): Promise<void>;
  /** Makes the depot a copy of the branches and tags at a path or URL. */
  copy(name: string, source: Remote, options: CopyOptions): Promise<void>;
  /** Refuses a remote that cannot be read, or pushed to. It changes nothing there. */
  checkRemote(remote: Remote): Promise<void>;
  remove(name: string): Promise<void>;
  /** Lists the depot's pointers, which may be moving. */
  snapshot(name: string): Promise<Copier>;
  /** What is wrong with its storage, or null. */
  findDamage(name: string): Promise<string | null>;
  /** Repacks the depot. Only for the holder of its lease, and never during a copy. */
  repack(name: string, signal: AbortSignal): Promise<void>;
  /** Whether so much has been written that repacking should not wait for the night. */
  needsRepack(name: string): Promise<boolean>;
  /** Whether a push that was refused or cut short before then may have left something. */
  hasLeftovers(name: string, before: Date): Promise<boolean>;
  /** Removes what such pushes left. Never during a copy or a repack. It gives way to any push. */
  prune(name: string, options: PruneOptions): Promise<void>;
  /** Builds an index that speeds up history walks. Safe beside writes, but not beside itself. */
  indexHistory(name: string, signal: AbortSignal): Promise<void>;
  /** Throws unless a push would reach the server. */
  ping(): Promise<void>;
  /** The version of Git. */
  version(): Promise<string>;
  close(): void;
}
