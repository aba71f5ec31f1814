import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { Version } from '../../../../models/contracts/reviews/reviews.ts';
import { jobId } from '../../../../models/rules/jobs/jobs.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { loadJob } from '../../jobs/index.ts';
import { loadChange } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';

export type Revision = Pick<Version, 'change' | 'base' | 'commit'>;

/** A topic that has files. A change is like a review with one version. */
export interface CodeTarget extends BranchRef {
  topic: Topic;
  review: number | null;
  versions: readonly Revision[];
}

/** What a topic's comments are about: code, or a job. */
export type CommentTarget = CodeTarget | { topic: Topic; depot: null; review: null };

export async function loadCommentTarget(ctx: Context, topic: Topic): Promise<CommentTarget> {
  const { kind, id } = parseTopic(topic);
  if (kind === 'job') {
    await loadJob(ctx, id);
    return { topic: `jobs/${jobId(id)}`, depot: null, review: null };
  }
  if (kind === 'review') {
    const { depot, branch, versions } = await loadReview(ctx, id);
    return { topic: `reviews/${id}`, depot, branch, review: id, versions };
  }
  const { depot, branch, base, commit } = await loadChange(ctx, id);
  const versions = [{ change: id, base, commit }];
  return { topic: `changes/${id}`, depot, branch, review: null, versions };
}

export function codeOf(target: CommentTarget): CodeTarget {
  if (target.depot === null) throw new NotFound('A job has no files.');
  return target;
}

export function revisionOf(target: CodeTarget, version = target.versions.length): Revision {
  const revision = target.versions[version - 1];
  if (!revision) throw new NotFound(`There is no version ${version} of ${target.topic}.`);
  return revision;
}
