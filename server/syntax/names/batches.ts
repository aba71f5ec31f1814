import { textOf } from '../parse.ts';

/** After this long a job answers for the files that it has read, and others get their turn. */
const SLICE_MS = 1000;

export interface SourceFile {
  /** Of its content. */
  id: string;
  path: string;
  content: Uint8Array;
  /** It has hung a parser before, so only its words are read. */
  isUnparsable: boolean;
}

/** The results for the first files: at least one, and all of them if there is time. */
export async function readSome<Result>(
  files: readonly SourceFile[],
  read: (file: SourceFile, text: string) => Promise<Result>,
): Promise<Result[]> {
  const deadline = performance.now() + SLICE_MS;
  const results: Result[] = [];
  for (const file of files) {
    results.push(await read(file, textOf(file.content) ?? ''));
    if (performance.now() > deadline) break;
  }
  return results;
}
