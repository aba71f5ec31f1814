import type { Finding } from '../../contracts/automation/findings.ts';
import type { TestDefinition } from '../../contracts/automation/test-definitions.ts';
import type { TestRun } from '../../contracts/automation/test-runs.ts';
import type { Workflow } from '../../contracts/automation/workflows.ts';
import { collection, Mixed, part, UNIQUE } from './collection.ts';
import { affected } from './teams.ts';

export interface StoredRun extends TestRun {
  /** Of the token in its callbacks. Each start has a new one. */
  digest: string | null;
  /** When it was last started or reported on. Every save sets it. */
  updated?: number;
}

/** A run's findings are posted, replaced and shown together, so they are stored together. */
export interface RunFindings {
  run: number;
  review: number;
  findings: Finding[];
}

const shareable = {
  id: Number,
  name: String,
  description: String,
  owners: [String],
  shared: Boolean,
  revision: Number,
};

export const runFields = {
  id: Number,
  review: Number,
  version: Number,
  test: String,
  title: String,
  scope: [affected],
  per: String,
  status: String,
  startTime: Number,
  completedTime: Number,
  messages: [String],
  url: String,
  findings: Number,
};

export const automationSchemas = {
  workflows: collection<Workflow>(
    {
      ...shareable,
      rules: Mixed,
      tests: [part({ id: Number, event: String, blocks: String })],
      enforced: [String],
      exclusions: [String],
    },
    [{ id: 1 }, UNIQUE],
  ),

  testDefinitions: collection<TestDefinition>(
    {
      ...shareable,
      sealed: part({ url: String, body: String, headers: String }),
      encoding: String,
      timeout: Number,
      iterate: Boolean,
      iteratesOver: String,
      isTrusted: Boolean,
    },
    [{ id: 1 }, UNIQUE],
  ),

  testRuns: collection<StoredRun>(
    { ...runFields, digest: String, updated: Number },
    [{ id: 1 }, UNIQUE],
    [{ review: 1, version: 1, id: 1 }],
    [{ status: 1, updated: 1 }],
  ),

  findings: collection<RunFindings>(
    { run: Number, review: Number, findings: Mixed },
    [{ run: 1 }, UNIQUE],
    [{ review: 1 }],
  ),
};
