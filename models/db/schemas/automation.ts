import { z } from 'zod';
import { FileMarks } from '../../contracts/automation/coverage.ts';
import { Finding, RunResults } from '../../contracts/automation/findings.ts';
import { TestDefinition } from '../../contracts/automation/test-definitions.ts';
import { TestRun } from '../../contracts/automation/test-runs.ts';
import { TrialRun } from '../../contracts/automation/trials.ts';
import { Workflow } from '../../contracts/automation/workflows.ts';
import { Time } from '../../contracts/primitives.ts';
import { collection, SPARSE, UNIQUE } from './collection.ts';

const StoredRun = TestRun.extend({
  /** A hash of the token in its callbacks. Each start has a new token. */
  digest: z.string().nullable(),
  /** When it was last started or reported on. Every save sets it. */
  updated: Time.optional(),
});
export type StoredRun = z.infer<typeof StoredRun>;

/** A run's findings and failed tests are shown together, so they are stored together. */
const StoredResults = RunResults.extend({
  run: z.int(),
  review: z.int(),
  /** For a run of the commit queue: its findings on the candidate's own lines. */
  asTested: z.array(Finding).optional(),
});
export type StoredResults = z.infer<typeof StoredResults>;

/** Apart from the other results, which every window gets whole. */
const StoredCoverage = z.object({
  run: z.int(),
  review: z.int(),
  files: z.array(FileMarks),
  asTested: z.array(FileMarks).optional(),
});
export type StoredCoverage = z.infer<typeof StoredCoverage>;

const StoredTrialRun = TrialRun.extend({ digest: z.string() });
export type StoredTrialRun = z.infer<typeof StoredTrialRun>;

export const automationSchemas = {
  // Apart from `testRuns`, so that no query for a review's results can find one.
  trialRuns: collection(
    StoredTrialRun,
    [{ id: 1 }, UNIQUE],
    [{ edit: 1, id: 1 }],
    [{ depot: 1 }],
    [{ review: 1 }],
  ),

  workflows: collection(Workflow, [{ id: 1 }, UNIQUE]),

  testDefinitions: collection(TestDefinition, [{ id: 1 }, UNIQUE]),

  testRuns: collection(
    StoredRun,
    [{ id: 1 }, UNIQUE],
    [{ review: 1, version: 1, id: 1 }],
    [{ status: 1, updated: 1 }],
    [{ test: 1, status: 1, id: -1 }],
    [{ 'candidate.tree': 1 }, SPARSE],
  ),

  findings: collection(StoredResults, [{ run: 1 }, UNIQUE], [{ review: 1 }]),

  coverage: collection(StoredCoverage, [{ run: 1 }, UNIQUE], [{ review: 1 }]),
};
