import { randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';
import { TestStatus } from '../../contracts/automation/test-runs.ts';
import { BY_TEST_STATUS, DRAFT_FACET, testsFacet } from '../../rules/reviews/review-criteria.ts';

/** Gives reviews the index keys for drafts and tests, and leaves a task to add those for paths. */
export async function addListKeys(db: Db): Promise<void> {
  const reviews = db.collection('reviews');
  const keyed: [facet: string, query: object][] = [
    [DRAFT_FACET, { draft: true }],
    ...TestStatus.options.map((status): [string, object] => [
      testsFacet(status),
      BY_TEST_STATUS[status],
    ]),
  ];
  for (const [facet, query] of keyed) {
    const $addToSet = { facets: facet };
    await reviews.updateMany({ _id: { $exists: true }, ...query }, { $addToSet });
  }
  if (!(await reviews.findOne({ _id: { $exists: true } }))) return;
  const task = { type: 'reviews.paths', payload: { below: Number.MAX_SAFE_INTEGER } };
  const waiting = { id: randomUUID(), actor: null, due: new Date(), attempts: 0 };
  await db.collection('tasks').updateOne(task, { $setOnInsert: waiting }, { upsert: true });
}
