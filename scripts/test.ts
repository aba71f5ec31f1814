// Runs Vitest, then the browser tests, and ends with one count of both.
// `--interop` adds the interoperability tests, which saves them a start of their own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultSearch, findMongod } from '../server/embedded/find-mongod.ts';
import { ensureChromium } from './chromium.ts';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

interface VitestReport {
  numPassedTests: number;
  numFailedTests: number;
  numPendingTests: number;
}

interface PlaywrightReport {
  stats: { expected: number; unexpected: number; flaky: number; skipped: number };
}

const scratch = mkdtempSync(join(tmpdir(), 'waggle-reports-'));
const reportFile = join(scratch, 'report.json');
const env = {
  ...process.env,
  WAGGLE_MONGOD: await findMongod(await defaultSearch(process.env.WAGGLE_MONGOD, console.log)),
  CHROMIUM_PATH: ensureChromium(),
  PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
};

function run<Report>(program: string, args: string[], count: (report: Report) => Tally): Tally {
  rmSync(reportFile, { force: true });
  const { status } = spawnSync(program, args, { stdio: 'inherit', env });
  const tally = count(JSON.parse(readFileSync(reportFile, 'utf8')));
  // A runner can fail outside any test: in a hook, or on a file that does not load.
  return status === 0 ? tally : { ...tally, failed: Math.max(1, tally.failed) };
}

const mode = process.argv.includes('--interop') ? 'all' : 'test';
const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];

const tallies = [
  run<VitestReport>('vitest', ['run', `--mode=${mode}`, ...reporters], (report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
  })),
  run<PlaywrightReport>('playwright', ['test', '--reporter=list,json'], ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  })),
];
rmSync(scratch, { recursive: true });

function total(key: keyof Tally): number {
  return tallies.reduce((sum, tally) => sum + tally[key], 0);
}

console.log(
  `\nTotal: ${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`,
);
process.exitCode = total('failed') === 0 ? 0 : 1;
