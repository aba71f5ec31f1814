// Sends a commit the way that a push would go: to a shelf, a review or the branch.

import type { Saved, SaveInput } from '../../../../models/contracts/editing/edits.ts';
import type { Outcome } from '../../../../models/db/records.ts';
import {
  findKeyword,
  withCoAuthors,
  withoutKeyword,
} from '../../../../models/rules/reviews/descriptions.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField, Refusal } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { addComment } from '../../comments/index.ts';
import { planSubmitChecks } from '../../landing/index.ts';
import type { DepotWrite, DepotWriter } from '../../repositories/index.ts';
import { findSubmitted, proposeChange, shelve } from '../../repositories/index.ts';
import { findFollowers, planFollowing, planReview, planVersion } from '../../reviews/index.ts';
import type { Target } from './places.ts';

/** A submitted commit gets its change number only as it is recorded. */
export interface Published {
  commit: string;
  saved: Partial<Saved>;
}

interface Proposal {
  target: Target;
  commit: string;
  /** As it was typed, without the trailers that the commit has. */
  message: string;
  input: SaveInput;
  /** Those whose typing or suggestions are in it. */
  writers?: string[];
}

interface Plan {
  writes: DepotWrite[];
  saved: Partial<Saved>;
}

/** The commit message, or a refusal of input that cannot be saved. */
export function messageOf(ctx: Context, input: SaveInput, review: number | null): string {
  const { action, description, comment } = input;
  checkTextSize('description', description, ctx.app.settings.limits.text_bytes);
  checkTextSize('comment', comment, ctx.app.settings.limits.text_bytes);
  if (review !== null && action === 'submit') {
    throw invalidField('action', `Shelve this as a version of review ${review}, and commit that.`);
  }
  const message = description?.trim() || comment?.trim();
  if (message) return message;
  throw review === null && comment === undefined
    ? invalidField('description', 'You must include a changelist description.')
    : invalidField('comment', 'You must provide a review comment.');
}

async function planSubmit(
  ctx: Context,
  writer: DepotWriter,
  { target, commit }: Proposal,
): Promise<Plan> {
  const { branch } = target;
  const known = [...new Set((await writer.depot.branches()).values())];
  const submission: DepotWrite = {
    moves: [{ pointer: { kind: 'branch', name: branch }, from: target.commit, to: commit }],
    outcomes: [{ kind: 'submitted', data: { heads: [{ branch, commit }], known } }],
  };
  const move = { depot: writer.info.name, branch, from: target.commit, to: commit };
  const checks = await planSubmitChecks(ctx, { ...move, isEdit: true });
  return { writes: [submission, ...checks], saved: {} };
}

async function planShelve(
  ctx: Context,
  writer: DepotWriter,
  { target, commit, message, input, writers }: Proposal,
): Promise<Plan> {
  const { branch, review } = target;
  const proposed = await proposeChange(ctx, writer, branch, commit);
  const { change } = proposed;
  const isWanted = input.requestReview || findKeyword(message)?.kind === 'request';
  if (!review && !isWanted) return { writes: [shelve(change)], saved: { change: change.id } };

  if (!review) authorize(ctx.actor, 'review.request', change);
  const description = withCoAuthors(withoutKeyword(message), [change.description]);
  const plan = review
    ? await planVersion(ctx, review, proposed, { writers })
    : await planReview(ctx, change, { description, origin: { writers } });
  if (!plan) throw new Conflict('There is nothing to save: no file differs.');
  const saved = { change: change.id, review: plan.review, version: plan.version };
  return { writes: [shelve(change), plan], saved };
}

/** The commit is made, even if updating the reviews that follow its branch fails. */
async function updateFollowers(
  ctx: Context,
  writer: DepotWriter,
  moved: { branch: string; commit: string },
  result: Published,
): Promise<void> {
  for (const [review, head] of await findFollowers(ctx, writer.info.name, [moved])) {
    try {
      await writer.apply(await planFollowing(ctx, writer, review, head), result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/** `alongside` gives further outcomes, to be recorded with the commit's own. */
export async function publish(
  ctx: Context,
  writer: DepotWriter,
  proposal: Proposal,
  alongside: (published: Published) => Outcome[] = () => [],
): Promise<Published> {
  const { target, commit, input } = proposal;
  const submits = input.action === 'submit';
  const { writes, saved } = submits
    ? await planSubmit(ctx, writer, proposal)
    : await planShelve(ctx, writer, proposal);
  const published = { commit, saved };
  await writer.apply([...writes, { moves: [], outcomes: alongside(published) }], published);

  if (submits) await updateFollowers(ctx, writer, { branch: target.branch, commit }, published);
  if (target.review && input.comment?.trim()) {
    const topic = `reviews/${target.review.id}` as const;
    await addComment({ ...ctx, requestKey: null }, topic, { body: input.comment, isNote: true });
  }
  return published;
}

export async function withChangeNumber(
  ctx: Context,
  depot: string,
  { commit, saved }: Published,
): Promise<Saved> {
  const change = saved.change ?? (await findSubmitted(ctx, depot, commit))?.id;
  if (change === undefined) throw new Error(`The commit ${commit} has no change number.`);
  return { ...saved, change };
}
