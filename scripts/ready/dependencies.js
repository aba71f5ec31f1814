import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, step } from './step.js';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** @returns {void} */
export function installIfChanged() {
  const wanted = packagesIn(join(root, 'package-lock.json'));
  // npm keeps this record of what it has installed.
  const installed = packagesIn(join(root, 'node_modules', '.package-lock.json'));
  const isCurrent = Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      path === '' || optional || installed[path]?.version === version,
  );
  if (isCurrent) return;
  step(
    'Installing dependencies (about a minute, only once)',
    'npm ci --include=dev --ignore-scripts',
  );
}
