import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs a command, and shows what it printed only if it fails. Progress goes to standard error,
 * because `npm pack` builds too and scripts read its standard output.
 *
 * @param {string} label
 * @param {string} command
 * @returns {void}
 */
export function step(label, command) {
  console.error(`${label}…`);
  const PATH = [join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: root,
    shell: true,
    encoding: 'utf8',
    env: { ...process.env, PATH, NODE_ENV: 'production' },
  });
  if (status === 0) return;
  console.error(`${stdout}${stderr}\n${label} failed.`);
  process.exit(1);
}
