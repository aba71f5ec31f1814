import { randomUUID } from 'node:crypto';
import type {
  StepEdit,
  StepInput,
  StoredStep,
  Tour,
} from '../../../../models/contracts/comments/tours.ts';
import { MAX_TOUR_STOPS } from '../../../../models/contracts/constants.ts';
import { asDepotFile, pathInBranch } from '../../../../models/rules/repositories/depot-path.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, checkExpectedRevision, invalidField, NotFound } from '../../../core/errors.ts';
import { loadReview, transactOnReview } from '../../reviews/index.ts';
import { codeOf, loadCommentTarget, resolveContext, revisionOf } from '../comments/index.ts';
import { tourOf } from './queries.ts';

/** The tour of a review, and the version that lines refer to unless they name their own. */
export interface TourRef {
  id: number;
  version?: number;
}

/** Checks that each stop's lines exist, which takes Git, and so comes before the transaction. */
async function resolveSteps(
  ctx: Context,
  { id, version: shown }: TourRef,
  inputs: readonly StepInput[],
): Promise<StoredStep[]> {
  authorize(ctx.actor, 'review.editTour', await loadReview(ctx, id));
  const target = codeOf(await loadCommentTarget(ctx, `reviews/${id}`));
  const steps: StoredStep[] = [];
  for (const [index, { file, line, side, text, ...input }] of inputs.entries()) {
    const path = pathInBranch(target, asDepotFile(target, file));
    if (!path) throw invalidField(`steps.${index}.file`, 'Must be a file of the review.');
    if (input.startLine && (side === 'left' || !line || input.startLine > line)) {
      throw invalidField(
        `steps.${index}.startLine`,
        'A range is on the right side, and ends at line.',
      );
    }
    const { version, leftLine, rightLine, startLine, content } = await resolveContext(ctx, target, {
      file,
      version: input.version ?? shown,
      startLine: input.startLine,
      [side === 'left' ? 'leftLine' : 'rightLine']: line,
    });
    const context = { version, leftLine, rightLine, startLine, content };
    steps.push({ id: randomUUID(), path, context, text });
  }
  return steps;
}

async function editTour(
  ctx: Context,
  { id, version }: TourRef,
  edit: (tour: Tour) => StoredStep[],
): Promise<void> {
  // The reply is about that version, and must not fail once the edit is stored.
  revisionOf(codeOf(await loadCommentTarget(ctx, `reviews/${id}`)), version);
  await transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'review.editTour', review);
    const tour = await tourOf(tx, id);
    const steps = edit(tour);
    if (steps.length > MAX_TOUR_STOPS)
      throw invalidField('steps', `A tour has at most ${MAX_TOUR_STOPS} stops.`);
    const revision = tour.revision + 1;
    await tx.db.tours.update({ review: id }, { $set: { steps, revision } }, { upsert: true });
    await tx.record({ type: 'tour.updated', data: { review: id, revision, count: steps.length } });
  });
}

function checkNote(step: StoredStep, previous: string): void {
  if (step.text !== previous) throw new Conflict('Someone else has changed this note meanwhile.');
}

export async function replaceTour(
  ctx: Context,
  ref: TourRef,
  input: { steps: readonly StepInput[]; revision?: number },
): Promise<void> {
  const steps = await resolveSteps(ctx, ref, input.steps);
  await editTour(ctx, ref, ({ revision }) => {
    checkExpectedRevision('tour', revision, input.revision);
    return steps;
  });
}

export async function addSteps(
  ctx: Context,
  ref: TourRef,
  inputs: readonly StepInput[],
): Promise<void> {
  const added = await resolveSteps(ctx, ref, inputs);
  await editTour(ctx, ref, ({ steps }) => [...steps, ...added]);
}

export function editStep(
  ctx: Context,
  ref: TourRef,
  id: string,
  { note, move }: StepEdit,
): Promise<void> {
  return editTour(ctx, ref, ({ steps }) => {
    const index = steps.findIndex((one) => one.id === id);
    const step = steps[index];
    if (!step) throw new NotFound('This stop is no longer in the tour.');
    if (note && note.text !== step.text) checkNote(step, note.previous);
    const to = Math.max(0, index + (move ? { earlier: -1, later: 1 }[move] : 0));
    return steps.toSpliced(index, 1).toSpliced(to, 0, { ...step, text: note?.text ?? step.text });
  });
}

export function removeStep(
  ctx: Context,
  ref: TourRef,
  id: string,
  previous: string,
): Promise<void> {
  return editTour(ctx, ref, ({ steps }) => {
    const step = steps.find((one) => one.id === id);
    if (step) checkNote(step, previous);
    return steps.filter((one) => one !== step);
  });
}
