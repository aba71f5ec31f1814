import type { TrialRun } from '../../../../models/contracts/automation/trials.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { planRuns } from '../../../../models/rules/automation/test-runs.ts';
import { coversHolds } from '../../../../models/rules/people/privacy.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { awaitTyping, commitUnsaved, holdEdit, loadWritableEdit } from '../../editing/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { movesToDrop, pointerOf, saveTrialRun } from './store.ts';

type NewRun = Omit<TrialRun, 'id' | 'status' | 'updated' | 'messages' | 'url' | 'findings'>;

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    /** With no `runs`, the edit's trial is only dropped. */
    trialReplaced: { edit: string; runs: NewRun[] };
  }
}

async function reviewToTest(
  ctx: Context,
  { review: id, resolution, holds = [] }: EditRecord,
): Promise<Review> {
  if (id === null || resolution) {
    throw new Conflict(
      "Tests run on the edit of a review's files. Save this one to have it tested.",
    );
  }
  const review = await loadReview(ctx, id);
  authorize(ctx.actor, 'testRun.start', review);
  if (!review.pending) throw new Conflict(`Review ${id} is already committed.`);
  // The review's runners would be given the text, and whoever sees the review can fetch it.
  if (!coversHolds(review.projects, holds)) {
    throw new Conflict(
      'This edit has files of a private project that its review lacks. Save it to have it tested.',
    );
  }
  return review;
}

/** Starts the tests that a new version would start, on a commit of the unsaved text. */
export async function startTrial(ctx: Context, id: string, typed?: string): Promise<void> {
  await awaitTyping(ctx, await loadWritableEdit(ctx, id), typed);
  await holdEdit(ctx, id, async (edit, writer) => {
    const review = await reviewToTest(ctx, edit);
    const planned = planRuns(review, ctx.actor.directory).filter(
      ({ starts }) => starts !== 'byHand',
    );
    if (planned.length === 0) {
      throw new Conflict('No workflow, project or branch rule has a test for this review.');
    }
    const { commit, snapshot } = await commitUnsaved(ctx, writer, edit);
    const running = await ctx.db.trialRuns.findOne({ edit: id, status: 'running' });
    const { depot } = writer;
    if (running && (await depot.treeOf(running.commit)) === (await depot.treeOf(commit))) {
      throw new Conflict('The tests are already running on this text.');
    }

    const trial = await nextId(ctx, 'trial');
    const user = signedIn(ctx.actor);
    const tested = {
      edit: id,
      depot: edit.depot,
      review: review.id,
      trial,
      commit,
      snapshot,
      user,
    };
    const runs = planned.map(({ test, title, scope, per }) => ({
      ...tested,
      test,
      title,
      scope,
      per,
    }));
    const moves = [
      ...(await movesToDrop(ctx, id)),
      { pointer: pointerOf(tested), from: null, to: commit },
    ];
    await writer.apply([
      { moves, outcomes: [{ kind: 'trialReplaced', data: { edit: id, runs } }] },
    ]);
  });
}

export function recordTrialReplaced(
  _ctx: Context,
  { edit, runs }: Outcomes['trialReplaced'],
): FinalStep {
  return async (tx) => {
    await tx.db.trialRuns.delete({ edit });
    for (const run of runs) {
      // From the sequence of real runs, so that a runner's `{testRunId}` can name none of those.
      const id = await nextId(tx, 'testRun');
      const token = newSecret();
      await enqueue(tx, 'trial.call', { run: id, token }, { actor: null });
      const blank = { messages: [], url: null, findings: [], updated: 0 };
      await saveTrialRun(tx, { ...run, ...blank, id, status: 'running', digest: digest(token) });
    }
  };
}
