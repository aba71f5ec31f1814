import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The full path of the first of these programs that is on the search path. */
export function findProgram(
  names: readonly string[],
  path = process.env.PATH ?? '',
): string | null {
  const folders = path.split(delimiter).filter(Boolean);
  const candidates = names.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return candidates.find(isProgram) ?? null;
}
