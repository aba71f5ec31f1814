// What the runs on a tree say of the tests that it must pass.
import type { TestRun } from '../../contracts/automation/test-runs.ts';
import type { EntryState } from '../../contracts/landing/queue.ts';
import { isSameTest, type PlannedRun } from '../automation/test-runs.ts';

export interface Verdict {
  test: PlannedRun;
  /** With `due`, a run has to be started. */
  status: 'pass' | 'running' | 'fail' | 'due';
  /** The run that decides it. For a retry that is due, the one that failed. */
  run: TestRun | null;
}

/** A runner may test only the projects that it is told of, so another review's run must cover them. */
function covers({ scope }: TestRun, test: PlannedRun): boolean {
  return test.scope.every(({ id, branches }) =>
    scope.some((one) => one.id === id && branches.every((branch) => one.branches.includes(branch))),
  );
}

/** A pass counts whoever it was run for. A failure counts only against the entry that it was for. */
export function verdictOn(
  test: PlannedRun,
  runsOnTree: readonly TestRun[],
  { entry, retries }: { entry: number | null; retries: number },
): Verdict {
  const runs = runsOnTree.filter((run) => isSameTest(test, run));
  const pass = runs.find((run) => run.status === 'pass' && (!run.candidate || covers(run, test)));
  if (pass) return { test, status: 'pass', run: pass };

  const own = runs.filter((run) => run.candidate?.entry === entry && covers(run, test));
  const ofVersion = runs.filter(({ candidate }) => !candidate);
  const running = [...own, ...ofVersion].find(({ status }) => status === 'running');
  if (running) return { test, status: 'running', run: running };

  const failures = own.filter(({ status }) => status === 'fail');
  return { test, status: failures.length > retries ? 'fail' : 'due', run: failures.at(-1) ?? null };
}

export function stateAfter(verdicts: readonly Verdict[]): EntryState {
  const has = (status: Verdict['status']): boolean => verdicts.some((one) => one.status === status);
  if (has('fail')) return 'failing';
  if (has('running')) return 'testing';
  return has('due') ? 'waiting' : 'passed';
}
