// `npm run chaos -- [--faults 200] [--seed 1]` fails if the cluster loses or doubles anything.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { runChaos } from './run.ts';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function report(line: string): void {
  console.log(new Date().toISOString(), line);
}

const options = new Command('npm run chaos --')
  .option('--faults <count>', 'how many faults to cause', wholeNumber, 200)
  .option('--seed <number>', 'decides which faults come, and when', wholeNumber, 1)
  .option(
    '--queued <count>',
    'send this many reviews through the commit queue instead',
    wholeNumber,
  )
  .parse()
  .opts<{ faults: number; seed: number; queued?: number }>();

const folder = await mkdtemp(join(tmpdir(), 'waggle-chaos-'));
report(`Data and logs are in ${folder}, and stay there if something is found.`);
const { steps, problems } = await runChaos({ ...options, folder, report });

console.table(steps);
console.log(problems.join('\n') || 'Nothing was lost or doubled.');
if (problems.length > 0) process.exitCode = 1;
else await rm(folder, { recursive: true });
