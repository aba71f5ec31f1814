import type { Writable } from 'node:stream';
import type { Match } from '../../models/contracts/repositories/code.ts';
import type { FileEntry } from '../../models/contracts/repositories/diffs.ts';
import type { PlacedLargeFile } from './large-files.ts';

/** The file or folder at a path. */
export type Node = FileEntry | { id: string; kind: 'folder' };

/** `size` is null for a folder or a submodule. */
export type FolderEntry = Node & { name: string; size: number | null };

/** A commit that changed a file, among the first parents of a head. */
export interface FileRevision {
  commit: string;
  action: 'add' | 'edit' | 'delete';
}

/** Neighbouring lines that one commit wrote. Lines are Git's: every LF byte ends one. */
export interface AuthoredLines {
  commit: string;
  count: number;
}

/**
 * The size of everything under a path. A large file counts with its own size, not its pointer's.
 */
export interface FolderSize {
  files: number;
  bytes: number;
  largeFiles: PlacedLargeFile[];
}

export interface ZipRequest {
  commit: string;
  path: string;
  /** The folder that holds everything in the archive. */
  root: string;
  signal: AbortSignal;
  onFile(): void;
}

/** A search of one commit's text files. */
export interface Search {
  commit: string;
  pattern: string;
  isRegex?: boolean;
  ignoresCase?: boolean;
  isWord?: boolean;
  /** Takes one match from each file. */
  isFirstOnly?: boolean;
  /** Folders, files, or patterns in which `*` stands for any characters. */
  paths?: readonly string[];
  excluding?: readonly string[];
  extensions?: readonly string[];
  max: number;
  /** Ends it with what it has found so far. */
  signal: AbortSignal;
}

export interface Found<Item> {
  items: Item[];
  stopped: 'count' | 'time' | null;
}

/** Reads a depot as folders and files, for people who look around in it. The root's path is ''. */
export interface Browser {
  nodeAt(commit: string, path: string): Promise<Node | null>;
  /** Takes the id of a folder's node. */
  entries(folder: string): Promise<readonly FolderEntry[]>;
  /**
   * The commit that last changed each name in a folder, along first parents. A folder's name ends
   * in a slash. Deleted names are certain to be included only `withDeleted`.
   */
  lastChanges(
    commit: string,
    folder: string,
    withDeleted: boolean,
  ): Promise<ReadonlyMap<string, string>>;
  /** Oldest first, so revision n is at index n - 1. */
  revisions(head: string, path: string): Promise<readonly FileRevision[]>;
  /** How many revisions each file under a folder has. */
  revisionCounts(head: string, folder: string): Promise<ReadonlyMap<string, number>>;
  /** The head, its first parent, and so on. */
  firstParents(head: string): Promise<readonly string[]>;
  /** Who wrote a file's lines, from its first to its last. */
  annotate(commit: string, path: string): Promise<readonly AuthoredLines[]>;
  /** The path of every file. */
  paths(commit: string): Promise<readonly string[]>;
  /** Every plain file, or null if there are more than `max` files and folders. */
  files(commit: string, max: number): Promise<{ path: string; id: string }[] | null>;
  /** The first of these contents, until they add up to `total` bytes. One over `each` is null. */
  smallContents(ids: readonly string[], each: number, total: number): Promise<(Buffer | null)[]>;
  /** The commit that an id begins with, or with `^` after it, that one's first parent. */
  commitNamed(name: string): Promise<string | null>;
  /** In the order of paths and lines. It refuses a regular expression that is malformed. */
  grep(search: Search): Promise<Found<Match>>;
  grepFiles(search: Search): Promise<Found<{ path: string }>>;
  measure(commit: string, path: string): Promise<FolderSize>;
  /** Each large file that the depot has takes the place of its pointer. */
  writeZip(request: ZipRequest, output: Writable): Promise<void>;
}
