// Runs Vitest, then the browser tests, and ends with the slowest files, the failures and one count.
// `--interop` adds the interoperability tests, and the main story in Firefox.
// `--keep-timings` replaces the timings that are kept in the repository.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/node';
import { ensureChromium } from './chromium.ts';
import { mongod } from './install-mongod.ts';
import {
  describeSlowest,
  KEPT_TIMINGS,
  LATEST_TIMINGS,
  type Timings,
  writeTimings,
} from './test-timings.ts';

interface Outcome {
  passed: number;
  failed: number;
  skipped: number;
  timings: Timings;
  /** Each failed test, with the start of its error. */
  failures: string[];
}

const ERROR_LINES = 12;

const scratch = mkdtempSync(join(tmpdir(), 'waggle-reports-'));
const reportFile = join(scratch, 'report.json');
const env = {
  ...process.env,
  WAGGLE_MONGOD: mongod,
  CHROMIUM_PATH: ensureChromium(),
  PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
};

function run<Report>(program: string, args: string[], read: (report: Report) => Outcome): Outcome {
  rmSync(reportFile, { force: true });
  const { status } = spawnSync(program, args, { stdio: 'inherit', env });
  const outcome = read(JSON.parse(readFileSync(reportFile, 'utf8')));
  // A runner can fail outside any test: in a hook, or on a file that does not load.
  return status === 0 ? outcome : { ...outcome, failed: Math.max(1, outcome.failed) };
}

function describeFailure(name: string, error = ''): string {
  return [`FAILED ${name}`, ...error.split('\n').slice(0, ERROR_LINES)].join('\n  ');
}

function failuresInFile(file: JsonTestResults['testResults'][number]): string[] {
  const path = relative('.', file.name);
  const failed = file.assertionResults.filter(({ status }) => status === 'failed');
  if (failed.length === 0)
    return file.status === 'failed' ? [describeFailure(path, file.message)] : [];
  return failed.map((test) =>
    describeFailure(`${path}: ${test.fullName}`, test.failureMessages?.[0]),
  );
}

function failuresInSuite({ specs, suites = [] }: JSONReportSuite): string[] {
  const own = specs
    .filter(({ ok }) => !ok)
    .map(({ file, title, tests }) =>
      describeFailure(`e2e/${file}: ${title}`, tests[0]?.results[0]?.error?.message),
    );
  return [...own, ...suites.flatMap(failuresInSuite)];
}

function readVitest(report: JsonTestResults): Outcome {
  const timings = report.testResults.map(({ name, startTime, endTime }) => [
    relative('.', name),
    (endTime - startTime) / 1000,
  ]);
  return {
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
    timings: Object.fromEntries(timings),
    failures: report.testResults.flatMap(failuresInFile),
  };
}

function secondsIn({ specs, suites = [] }: JSONReportSuite): number {
  const results = specs.flatMap(({ tests }) => tests).flatMap((test) => test.results);
  const parts = [...results.map(({ duration }) => duration / 1000), ...suites.map(secondsIn)];
  return parts.reduce((sum, seconds) => sum + seconds, 0);
}

function readPlaywright({ stats, suites }: JSONReport): Outcome {
  return {
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
    timings: Object.fromEntries(suites.map((suite) => [`e2e/${suite.file}`, secondsIn(suite)])),
    failures: suites.flatMap(failuresInSuite),
  };
}

const hasInterop = process.argv.includes('--interop');
const mode = hasInterop ? 'all' : 'test';
const browsers = hasInterop ? [] : ['--project=chromium'];
const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];

const outcomes = [
  run('vitest', ['run', `--mode=${mode}`, ...reporters], readVitest),
  run('playwright', ['test', '--reporter=list,json', ...browsers], readPlaywright),
];
rmSync(scratch, { recursive: true });

const timings: Timings = Object.assign({}, ...outcomes.map((outcome) => outcome.timings));
console.log(`\n${describeSlowest(timings)}`);
writeTimings(LATEST_TIMINGS, timings);
if (process.argv.includes('--keep-timings')) writeTimings(KEPT_TIMINGS, timings);

// A long log is read from its end.
for (const failure of outcomes.flatMap(({ failures }) => failures)) console.log(`\n${failure}`);

function total(key: 'passed' | 'failed' | 'skipped'): number {
  return outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
}

console.log(
  `\nTotal: ${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`,
);
process.exitCode = total('failed') === 0 ? 0 : 1;
