import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, step } from './step.js';

const SOURCE_FOLDERS = ['client', 'models', 'realtime', 'scripts/build', 'server'];
const SOURCE_FILES = [
  'package-lock.json',
  'tsconfig.json',
  'vite.config.ts',
  'vite.renderer.config.ts',
  'vite.server.config.ts',
];
const FOR_TESTS = /\.test\.tsx?$|[\\/]testing[\\/]/;

/** @returns {string} a hash of everything that the build is made from */
function fingerprint() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, String(name))),
  );
  const hash = createHash('sha256');
  for (const name of [...SOURCE_FILES, ...inFolders.sort()]) {
    const file = join(root, name);
    if (FOR_TESTS.test(name) || !statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    hash.update(name).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** @returns {void} */
export function buildIfChanged() {
  // An installed package comes built, and has no sources.
  if (!existsSync(join(root, 'server'))) return;

  const stamp = join(root, 'dist', 'built-from');
  const current = fingerprint();
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;

  rmSync(join(root, 'dist'), { recursive: true, force: true });
  step('Building the server', 'vite build --config vite.server.config.ts');
  step('Building the web app', 'vite build && vite build --config vite.renderer.config.ts');
  writeFileSync(stamp, current);
}
