// Keeps track of the projects and owners of the files that each open review's merge would change.

import type { EventData } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { parsePath } from '../../../../models/rules/people/branch-paths.ts';
import { projectsTouching } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { withMergeProjects, withOwnedFiles } from '../../../../models/rules/reviews/reviewers.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { findMergePaths, findOwnedFiles, saveReview, transactOnReview } from '../reviews/index.ts';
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

function hasClaims({ actor: { directory } }: Transaction, depot: string): boolean {
  const rules = directory.branchRules.get(depot) ?? [];
  return directory.projects.size > 0 || rules.some(({ owners }) => owners);
}

async function checkIfOpen(tx: Transaction, review: Review): Promise<void> {
  if (!hasClaims(tx, review.depot) || tabOf(review) !== 'opened') return;
  await enqueueOnce(tx, 'projects.check', { depot: review.depot, ids: [review.id] });
}

export const mergeProjectReactions: Reactions = {
  async 'branches.moved'(tx, { depot, branches }): Promise<void> {
    if (!hasClaims(tx, depot)) return;
    for (const branch of branches) await checkIfAnyOpen(tx, { depot, branch });
  },
  'rules.changed': (tx, { depot }) => checkIfAnyOpen(tx, { depot }),
  'project.added': checkDepotsOfProject,
  'project.updated': checkDepotsOfProject,
  'review.added': (tx, { review }) => checkIfOpen(tx, review),
  async 'review.updated'(tx, { review, cause, previousTab }): Promise<void> {
    const hasNewFiles = cause.kind === 'versionAdded' || cause.kind === 'projectsRefreshed';
    if (hasNewFiles || previousTab === 'closed') await checkIfOpen(tx, review);
  },
};

async function checkReview(ctx: Context, seen: Review): Promise<void> {
  const { directory } = ctx.actor;
  const depot = ctx.app.depots.open(seen.depot);
  const [head = null] = await depot.resolve([{ kind: 'branch', name: seen.branch }]);
  const paths = await findMergePaths(depot, seen, head);
  const files = paths.map((path) => toDepotFile(seen, path));
  const touched = projectsTouching(directory, files, [seen.author]);
  const owned = head ? await findOwnedFiles(ctx, seen, head, async () => paths) : [];
  const withFindings = (review: Review): Review =>
    withOwnedFiles(withMergeProjects(review, touched, directory), owned);

  if (withFindings(seen) === seen) return;
  await transactOnReview(ctx, seen.id, async (tx, current) => {
    // A version that came in between has asked for another check.
    if (current.versions.length !== seen.versions.length) return;
    const review = withFindings(current);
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
