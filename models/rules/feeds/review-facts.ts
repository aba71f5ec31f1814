// How a review's row in the rollup follows it. Each step can be repeated without effect.

import type { TestRun } from '../../contracts/automation/test-runs.ts';
import type { Activity, ActivityAction } from '../../contracts/feeds/activity.ts';
import type { ReviewFacts, Trial } from '../../contracts/feeds/insights.ts';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { titleOf } from './wall-reviews.ts';

/** Keeps a row small, however often a review is tested. The oldest go first. */
const MAX_TRIALS = 500;

/** The activity that `isReviewing` would have accepted. */
export const REVIEWING: readonly ActivityAction[] = [
  'voted up',
  'voted down',
  'approved',
  'rejected',
  'requested revisions to',
  'commented on',
  'commented on the description for',
  'replied to a comment on',
];

export function withLatest(facts: Omit<ReviewFacts, 'latest'>): ReviewFacts {
  const { requested, responses, commit, trials } = facts;
  const times = [...responses, ...trials].map(({ time }) => time);
  return { ...facts, latest: Math.max(requested ?? 0, commit?.time ?? 0, ...times) };
}

/** Null for a review of work that was committed before it was requested. */
function commitOf(
  { versions, commitStatus }: Review,
  queued: number | null,
): ReviewFacts['commit'] {
  const landed = versions.find(({ pending }, index) => !pending && versions[index - 1]?.pending);
  if (!landed) return null;
  const status = commitStatus?.status === 'Committed' ? commitStatus : null;
  const time = status?.end ?? landed.time;
  const { lines_added, lines_edited, lines_deleted } = landed.complexity;
  const queueWait = status?.start === queued ? time - status.start : null;
  return { time, lines: lines_added + lines_edited + lines_deleted, queueWait };
}

/** The row of a review as it is at `time`. It is requested once, and committed once. */
export function factsOf(review: Review, previous: ReviewFacts | null, time: number): ReviewFacts {
  const { id, depot, projects, author, commitStatus } = review;
  const queued = commitStatus?.queued ? commitStatus.start : (previous?.queued ?? null);
  return withLatest({
    ...{ id, title: titleOf(review.description), depot, projects, author, queued },
    requested: previous?.requested ?? (review.draft ? null : time),
    responses: previous?.responses ?? [],
    commit: previous?.commit ?? commitOf(review, queued),
    trials: previous?.trials ?? [],
  });
}

/** A round begins with each version that changes the work. A clean update or a commit does not. */
export function roundAt({ versions }: Review, version: number): number {
  const later = versions.slice(1, version);
  return 1 + later.filter(({ pending, difference }) => pending && difference === 1).length;
}

export function withResponse(
  facts: ReviewFacts,
  response: ReviewFacts['responses'][number],
): ReviewFacts {
  const { requested, responses } = facts;
  const isKnown = responses.some(
    ({ user, round }) => user === response.user && round === response.round,
  );
  if (isKnown || requested === null || response.time < requested) return facts;
  return withLatest({ ...facts, responses: [...responses, response] });
}

function keyOf({ test, code, per, scope }: Omit<Trial, 'outcome' | 'time'>): string {
  return JSON.stringify([test, code, per && scope]);
}

/** Whether a run has a result of its own. */
export function isResult({ status, isCarried }: TestRun): boolean {
  return !isCarried && (status === 'pass' || status === 'fail');
}

export function withResult(facts: ReviewFacts, run: TestRun, time: number): ReviewFacts {
  const { test, title, scope, per, status } = run;
  const tried = { test, title, scope, per, code: run.candidate?.tree ?? String(run.version) };
  const before = facts.trials.find((trial) => keyOf(trial) === keyOf(tried));
  if (before?.outcome === 'flaky' || before?.outcome === status) return facts;

  const passed = before || run.isRetry ? 'flaky' : 'pass';
  const trial: Trial = { ...tried, outcome: status === 'pass' ? passed : 'fail', time };
  const trials = [...facts.trials.filter((other) => other !== before), trial];
  return withLatest({ ...facts, trials: trials.slice(-MAX_TRIALS) });
}

/** What is stored about a review, oldest first. */
export interface History {
  activity: readonly Activity[];
  runs: readonly TestRun[];
}

function withPastResponses(start: ReviewFacts, review: Review, { activity }: History): ReviewFacts {
  let facts = start;
  let version = 1;
  for (const { type, action, user, time, details } of activity) {
    // A comment's own version is the one that it was written on, which may be an older one.
    if (type === 'review') version = details.version ?? version;
    if (user === '' || user === review.author || !REVIEWING.includes(action)) continue;
    facts = withResponse(facts, { user, round: roundAt(review, version), time });
  }
  // "Approve and commit" leaves no item of its own.
  const { committer: user = review.author, start: time = 0 } = review.commitStatus ?? {};
  if (user === review.author) return facts;
  return withResponse(facts, { user, round: roundAt(review, review.versions.length), time });
}

function withPastResults(start: ReviewFacts, review: Review, history: History): ReviewFacts {
  const failures = history.activity.filter(({ action }) => action === 'failed tests for');
  let facts = start;
  for (const run of history.runs.filter(isResult)) {
    const time = run.completedTime ?? review.updated;
    // Starting a run again overwrites its result, so only the activity still has its failure.
    const isNamed = ({ details }: Activity): boolean =>
      details.name === run.title && details.version === run.version;
    if (!run.candidate && !run.per && failures.some(isNamed)) {
      facts = withResult(facts, { ...run, status: 'fail' }, time);
    }
    facts = withResult(facts, run, time);
  }
  return facts;
}

/** The row of a review that is older than the rollup. */
export function factsFromHistory(review: Review, history: History): ReviewFacts {
  const { activity, runs } = history;
  const asked = activity.find(({ action }) => action === 'requested')?.time;
  const wasDraft = activity[0]?.action === 'drafted';
  const requested = wasDraft ? asked : review.created;

  // A commit's status forgets the queue as it lands, but its runs show that it waited for them.
  const { start = Number.POSITIVE_INFINITY, end = 0 } = review.commitStatus ?? {};
  const wasQueued = runs.some(({ candidate, completedTime }) => {
    const time = completedTime ?? 0;
    return time <= end && (candidate ? time >= start : time > start);
  });

  const current = factsOf(review, null, review.created);
  const queued = wasQueued ? start : current.queued;
  const facts = withLatest({
    ...current,
    requested: requested ?? current.requested,
    queued,
    commit: commitOf(review, queued),
  });
  return withPastResults(withPastResponses(facts, review, history), review, history);
}
