import type { Readable } from 'node:stream';
import { TooLarge } from '../core/errors.ts';
import { describeLimit } from '../core/parse.ts';

/** What a Git LFS pointer names: the SHA-256 of a file's bytes, and how many they are. */
export interface LargeFile {
  oid: string;
  size: number;
}

/** The files that a depot keeps beside its history, which holds only pointers to them. */
export interface LargeFiles {
  /** Null if the depot does not have it. */
  sizeOf(oid: string): Promise<number | null>;
  pathOf(oid: string): string;
  /** Keeps the bytes only if they are the ones that `oid` names, and within the limit. */
  store(oid: string, bytes: AsyncIterable<Buffer>): Promise<void>;
}

/** A file as a checkout has it. */
export interface FileContent {
  size: number;
  /** These bytes are a large file's, so they are not the ones that the history compares. */
  isLarge: boolean;
  read(): Promise<Buffer>;
  stream(): Readable;
}

export function checkLargeFileSize(size: number, limit: number): void {
  if (size > limit) {
    throw new TooLarge(`The limit for one Git LFS file is ${describeLimit(limit)}.`);
  }
}
