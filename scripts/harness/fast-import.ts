import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** A message or a file's content, as `git fast-import` reads it. */
export function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

export async function fastImport(
  folder: string,
  commands: Iterable<string>,
  ...flags: string[]
): Promise<void> {
  const git = spawn('git', ['fast-import', '--quiet', ...flags], {
    cwd: folder,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const [[code]] = await Promise.all([
    once(git, 'close'),
    pipeline(Readable.from(commands), git.stdin),
  ]);
  if (code !== 0) throw new Error(`git fast-import ended with ${code}.`);
}
