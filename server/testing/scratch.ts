import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes the folder that all scratch folders of this run go in, and returns its remover. */
export function openScratch() {
  const root = mkdtempSync(join(tmpdir(), 'waggle-test-'));
  process.env.TEST_SCRATCH = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}

export function scratchFolder() {
  return mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'f'));
}
