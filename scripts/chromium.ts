import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findProgram } from '../server/core/programs.ts';

// The shell is Chromium without its windows, and opens a page much sooner.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export function findChromium(): string | undefined {
  const installed = [ON_MACOS, chromium.executablePath()].find((path) => existsSync(path));
  return process.env.CHROMIUM_PATH || (findProgram(NAMES) ?? installed);
}

function installCommands(): string[] {
  const fromPlaywright = 'playwright install --no-shell chromium';
  // Debian's package brings the libraries it needs. Ubuntu's is only a pointer to a snap.
  const mayUseApt =
    process.getuid?.() === 0 && findProgram(['apt-get']) && !existsSync('/etc/lsb-release');
  const fromDebian =
    'apt-get update -qq && apt-get install -y -qq chromium-headless-shell >/dev/null';
  return mayUseApt ? [fromDebian, fromPlaywright] : [fromPlaywright];
}

/** A browser for the tests, installed if there is none. */
export function ensureChromium(): string {
  for (const command of installCommands()) {
    if (findChromium()) break;
    console.log('Installing Chromium…');
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    spawnSync(command, { shell: true, stdio: 'inherit', env });
  }
  const found = findChromium();
  if (found) return found;
  console.error('The browser tests need Chromium: install it, or set CHROMIUM_PATH.');
  return process.exit(1);
}
