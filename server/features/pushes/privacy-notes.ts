// A pusher should know who can see their review, if that is not who they would think.
import type { Change } from '../../../models/contracts/files/changes.ts';
import type { Affected } from '../../../models/contracts/teams/projects.ts';
import { exposesPrivate, isSecret, projectsAfter } from '../../../models/rules/teams/projects.ts';
import { can } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { findAffected } from '../projects/index.ts';

const NOTES = {
  closed: 'It belongs to a private project that you are not in, so you cannot open it.',
  shared: 'It touches a private project, but everyone who sees its other projects sees all of it.',
  left: 'It has left its private project, so outsiders now see it, with its comments and earlier versions.',
  stacked: 'It builds on private work, which everyone who sees this review can fetch or browse.',
};

interface Surroundings {
  /** The review's projects until this push. */
  before?: readonly Affected[];
  /** Whether a review under it in its stack is private. */
  isOnSecret?: boolean;
}

async function noteOn(
  ctx: Context,
  change: Change,
  { before = [], isOnSecret }: Surroundings,
): Promise<string | null> {
  const { directory } = ctx.actor;
  const projects = projectsAfter(directory, before, await findAffected(ctx, change, change));
  if (!can(ctx.actor, 'review.view', { depot: change.depot, projects })) return NOTES.closed;
  if (exposesPrivate(directory, projects)) return NOTES.shared;
  if (isSecret(directory, projects)) return null;
  if (isSecret(directory, before)) return NOTES.left;
  return isOnSecret ? NOTES.stacked : null;
}

/** Lines for the pusher's terminal about the review that `change` goes into. */
export async function privacyNotes(
  ctx: Context,
  change: Change,
  surroundings: Surroundings = {},
): Promise<string[]> {
  const note = await noteOn(ctx, change, surroundings);
  return note ? [note, ''] : [];
}
