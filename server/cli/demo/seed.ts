import { jobId } from '../../../models/rules/jobs/jobs.ts';
import { toDepotFile } from '../../../models/rules/repositories/depot-path.ts';
import { recordRun } from '../../features/automation/index.ts';
import { replaceTour } from '../../features/comments/index.ts';
import { openEdit } from '../../features/editing/index.ts';
import { type DemoUsers, MAIN } from './accounts.ts';
import { seedAgent } from './agent.ts';
import { seedAutomation } from './automation.ts';
import { seedHistory } from './history.ts';
import { seedJobs } from './jobs.ts';
import { SWARM_LCOV, seedReport } from './reports.ts';
import {
  ALERTS,
  ALERTS_WITH_SWARMS,
  READINGS,
  README,
  REPORT,
  SWARMS,
  SWARMS_REVISED,
} from './repository.ts';
import { seedTeam } from './team.ts';
import { seedRival, seedUnfinished } from './unfinished.ts';

const SWARM_TOUR = [
  {
    file: 'src/swarms.ts',
    startLine: 4,
    line: 5,
    text: 'Start with the threshold. A small swarm weighs **1.5 kg**, and foragers far less.',
  },
  {
    file: 'src/swarms.ts',
    startLine: 8,
    line: 11,
    text: 'Only the last two readings count, so the alert goes out at once.',
  },
  { file: 'src/alerts.ts', line: 25, text: 'The new check joins the others here.' },
];

async function seedClosedReviews(
  { author, reviewer, maintainer }: DemoUsers,
  job: number,
): Promise<void> {
  const committed = await author.propose({
    message: `Add a report of weight gain per hive\n\nFixes: ${jobId(job)}`,
    files: { 'tools/report.py': REPORT },
  });
  await reviewer.vote(committed, 'up');
  await maintainer.move(committed, 'approved:commit');
  await recordRun(await maintainer.context(), committed, { test: 'Demo tests', status: 'pass' });

  const rejected = await reviewer.propose({
    message: 'Store weights in pounds',
    files: { 'src/readings.ts': READINGS.replaceAll('kilograms', 'pounds') },
  });
  await maintainer.move(rejected, 'rejected', 'The scales send kilograms. Convert for display.');

  const archived = await author.propose({
    message: 'Drop the report tool',
    files: { 'tools/report.py': null },
  });
  await author.move(archived, 'archived', 'It turns out that two keepers use it every week.');
}

async function seedWaitingReviews({ author, reviewer, maintainer }: DemoUsers): Promise<void> {
  const approved = await reviewer.propose({
    message: 'Round the report to one decimal',
    labels: ['reports'],
    files: {
      'tools/report.py': REPORT.replace('print(hive, gain)', 'print(hive, round(gain, 1))'),
    },
  });
  await author.vote(approved, 'up');
  await maintainer.move(approved, 'approved');

  const needsRevision = await maintainer.propose({
    message: 'Accept semicolons from the older scales',
    labels: ['bug', 'scales'],
    files: { 'src/readings.ts': READINGS.replace("line.split(',')", 'line.split(/[,;]/)') },
  });
  const objection = 'Those scales also write `41,5` for the weight, and this splits it in two.';
  const task = await reviewer.commentOnLine(needsRevision, 'src/readings.ts', 10, objection);
  await reviewer.updateComment(task, { taskState: 'open' });
  await author.updateComment(task, { liked: true });
  const sample = new File(['north;41,5;34,9\n'], 'older-scale.csv');
  await reviewer.attach(needsRevision, 'This is what one of them sent today.', sample);
  await reviewer.vote(needsRevision, 'down');
  await reviewer.move(needsRevision, 'needsRevision');
}

async function seedDiscussion(
  { author, reviewer, maintainer }: DemoUsers,
  job: number,
): Promise<void> {
  const message = `Warn when a swarm leaves a hive

A sudden loss of weight is the first sign of a swarm. The keeper has a few hours to catch it, so the alert goes out with the very next reading.

Fixes: ${jobId(job)}`;
  const files = { 'src/alerts.ts': ALERTS_WITH_SWARMS, 'src/swarms.ts': SWARMS };
  const review = await author.propose({ message, files, labels: ['alerts'] });

  const question = await reviewer.commentOnLine(
    review,
    'src/swarms.ts',
    11,
    'Taking off a full honey box also drops the weight. Would every harvest raise this alert?',
  );
  await reviewer.updateComment(question, { taskState: 'open' });
  await maintainer.updateComment(question, { liked: true });
  await author.comment(review, 'It would. The next version ignores losses above **5 kg**.', {
    comment: question,
  });
  // Written on the first version, so that the stops have followed their code.
  await replaceTour(await author.context(), { id: review }, { steps: SWARM_TOUR });
  await author.revise(review, { message, files: { ...files, 'src/swarms.ts': SWARMS_REVISED } });
  await author.updateComment(question, { taskState: 'addressed' });
  await maintainer.commentOnLine(review, 'src/alerts.ts', 25, 'Good: one list for all the checks.');
  await maintainer.vote(review, 'up');
  await seedReport(maintainer, review, 'pass', SWARM_LCOV);
  await seedAgent({ author, reviewer, maintainer }, review);
}

async function seedStack(demoUsers: DemoUsers): Promise<void> {
  const measured = READINGS.replace(
    '  celsius: number;',
    '  celsius: number;\n  humidity?: number;',
  );
  const parsed = measured
    .replace('temperature] =', 'temperature, damp] =')
    .replace('Number(temperature),', 'Number(temperature),\n    humidity: parseInt(damp),');
  const top = await demoUsers.author.propose(
    { message: 'Make room for humidity in a reading', files: { 'src/readings.ts': measured } },
    { message: 'Read humidity from the newer scales', files: { 'src/readings.ts': parsed } },
  );
  await seedAutomation(demoUsers, top);
}

/** A repository, a few jobs, a review in each state, a conflict, drafts, a stack, an open edit and a past. */
export async function seedDemo(demoUsers: DemoUsers): Promise<void> {
  await demoUsers.maintainer.submit({
    message: 'Read the scales',
    files: { 'README.md': README, 'src/readings.ts': READINGS },
  });
  await demoUsers.maintainer.submit({
    message: 'Warn when the brood is too cold or too warm',
    files: { 'src/alerts.ts': ALERTS },
  });
  await seedTeam(demoUsers);
  const jobs = await seedJobs(demoUsers);
  await seedRival(demoUsers);
  await seedClosedReviews(demoUsers, jobs.report);
  await seedUnfinished(demoUsers);
  await seedWaitingReviews(demoUsers);
  await seedStack(demoUsers);
  await seedDiscussion(demoUsers, jobs.swarms);
  await openEdit(await demoUsers.author.context(), { path: toDepotFile(MAIN, 'src/alerts.ts') });
  await seedHistory(await demoUsers.maintainer.context());
}
