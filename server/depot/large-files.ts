import type { Readable } from 'node:stream';
import type { LargeFile } from '../../models/rules/repositories/lfs-pointer.ts';

export const LFS_MEDIA_TYPE = 'application/vnd.git-lfs+json';

/** A large file, and one of the paths at which a history points to it. */
export interface PlacedLargeFile extends LargeFile {
  path: string;
}

/** The files that a depot keeps beside its history, which holds only pointers to them. */
export interface LargeFiles {
  /** Null if the depot does not have it. */
  sizeOf(oid: string): Promise<number | null>;
  pathOf(oid: string): string;
  /** Refuses a size past the limit. */
  checkSize(size: number): void;
  /** Keeps the bytes only if they are the ones that `oid` names, and within the limit. */
  store(oid: string, bytes: AsyncIterable<Buffer>): Promise<void>;
  /** Records that a user has uploaded the bytes, which proves that they have them. */
  noteSender(oid: string, user: string): Promise<void>;
  wasSentBy(oid: string, user: string): boolean;
  /** The content ids that a pointer to this file can have. */
  pointerIds(file: LargeFile): string[];
}

/** A file as a checkout has it. */
export interface FileContent {
  size: number;
  /** Whether the bytes come from Git LFS. Git's own diff then sees only the pointer. */
  isLarge: boolean;
  read(): Promise<Buffer>;
  stream(): Readable;
}
