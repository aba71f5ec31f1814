import { z } from 'zod';
import { Finding } from '../../contracts/automation/findings.ts';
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

/** A run's findings are posted, replaced and shown together, so they are stored together. */
const RunFindings = z.object({ run: z.int(), review: z.int(), findings: z.array(Finding) });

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

  findings: collection(RunFindings, [{ run: 1 }, UNIQUE], [{ review: 1 }]),
};
