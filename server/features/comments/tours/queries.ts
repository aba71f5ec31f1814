import type { Step, Steps, Tour } from '../../../../models/contracts/comments/tours.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { codeOf, loadCommentTarget, placeComments } from '../comments/index.ts';

/** The caller checks that the review may be seen. */
export async function tourOf({ db }: Context, review: number): Promise<Tour> {
  return (await db.tours.findOne({ review })) ?? { review, revision: 0, steps: [] };
}

/** A review's tour, with each stop followed into a version as a comment would be. */
export async function readTour(ctx: Context, id: number, version?: number): Promise<Steps> {
  const target = codeOf(await loadCommentTarget(ctx, `reviews/${id}`));
  const { steps, revision } = await tourOf(ctx, id);
  const written = steps.map((step) => ({
    ...step,
    context: { ...step.context, file: toDepotFile(target, step.path) },
  }));
  const placed = await placeComments(ctx, target, written, version);
  return {
    revision,
    steps: placed.map(
      ({ context, text, position, ...step }): Step => ({
        id: step.id,
        file: context.file,
        line: context.rightLine ?? context.leftLine ?? undefined,
        startLine: context.startLine,
        side: context.leftLine && !context.rightLine ? 'left' : 'right',
        version: context.version,
        text,
        position,
      }),
    ),
  };
}
