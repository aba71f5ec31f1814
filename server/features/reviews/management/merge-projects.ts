// Keeps track of the projects that each open review's merge would change.

import type { EventData } from '../../../../models/contracts/events.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { parsePath } from '../../../../models/rules/people/branch-paths.ts';
import { projectsTouching } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { withMergeProjects } from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { saveReview, transactOnReview } from '../reviews/index.ts';
import { openReviews } from './open-reviews.ts';

/** The reviews of one depot, or only those into a branch, or only one. */
interface Selection {
  depot: string;
  branch?: string;
  ids?: number[];
}

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'projects.check': Selection;
  }
}

async function checkIfAnyOpen(tx: Transaction, selection: Selection): Promise<void> {
  const open = { ...selection, tab: 'opened', count: { $gt: 0 } } as const;
  if (await tx.db.reviewCounts.findOne(open)) await enqueueOnce(tx, 'projects.check', selection);
}

async function checkDepotsOfProject(
  tx: Transaction,
  { project }: EventData<'project.updated'>,
): Promise<void> {
  // The actor's directory still has the project as it was.
  const before = tx.actor.directory.projects.get(project.id)?.branches ?? [];
  const paths = [...before, ...project.branches].flatMap((branch) => branch.paths);
  for (const depot of new Set(paths.map((path) => parsePath(path).depot))) {
    await checkIfAnyOpen(tx, { depot });
  }
}

function hasProjects({ actor }: Transaction): boolean {
  return actor.directory.projects.size > 0;
}

async function checkIfOpen(tx: Transaction, review: Review): Promise<void> {
  if (!hasProjects(tx) || tabOf(review) !== 'opened') return;
  await enqueueOnce(tx, 'projects.check', { depot: review.depot, ids: [review.id] });
}

export const mergeProjectReactions: Reactions = {
  async 'branches.moved'(tx, { depot, branches }): Promise<void> {
    if (!hasProjects(tx)) return;
    for (const branch of branches) await checkIfAnyOpen(tx, { depot, branch });
  },
  'project.added': checkDepotsOfProject,
  'project.updated': checkDepotsOfProject,
  'review.added': (tx, { review }) => checkIfOpen(tx, review),
  async 'review.updated'(tx, { review, cause, previousTab }): Promise<void> {
    const hasNewFiles = cause.kind === 'versionAdded' || cause.kind === 'projectsRefreshed';
    if (hasNewFiles || previousTab === 'closed') await checkIfOpen(tx, review);
  },
};

/** Uses the projects' current paths, and follows files that the branch has moved. */
async function findMergeProjects({ app, actor }: Context, review: Review): Promise<Affected[]> {
  const depot = app.depots.open(review.depot);
  const { base, commit } = headVersion(review);
  const files = await depot.changedFiles(base, commit);
  const paths = new Set(files.flatMap(({ path, fromPath }) => [path, fromPath ?? path]));

  const [head] = await depot.resolve([{ kind: 'branch', name: review.branch }]);
  const fork = head && head !== base ? await depot.commonAncestor(head, commit) : null;
  const since = head && fork && fork !== head ? await depot.changedFiles(fork, head) : [];
  const moved = since.filter(({ fromPath }) => fromPath !== null && paths.has(fromPath));
  const all = [...paths, ...moved.map(({ path }) => path)];
  return projectsTouching(
    actor.directory,
    all.map((path) => toDepotFile(review, path)),
    [review.author],
  );
}

async function checkReview(ctx: Context, seen: Review): Promise<void> {
  const touched = await findMergeProjects(ctx, seen);
  if (withMergeProjects(seen, touched, ctx.actor.directory) === seen) return;
  await transactOnReview(ctx, seen.id, async (tx, current) => {
    // A version that came in between has asked for another check.
    if (current.versions.length !== seen.versions.length) return;
    const review = withMergeProjects(current, touched, tx.actor.directory);
    if (review !== current) await saveReview(tx, current, review, { kind: 'rechecked' });
  });
}

export const checkMergeProjects: TaskHandler<'projects.check'> = {
  run(system, selection): Promise<void> {
    // Under a mutex, so that an older result does not replace a newer one.
    return system.app.mutex.run(`projects of ${selection.depot}`, async () => {
      const ctx = await withFreshDirectory(system);
      for await (const review of openReviews(ctx, selection)) {
        if (!review.pending) continue;
        await checkReview(ctx, review).catch((error: unknown) => {
          if (!(error instanceof NotFound)) throw error;
        });
      }
    });
  },
};
