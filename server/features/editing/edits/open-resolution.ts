// Opens the conflict of an update, a revert or a cherry-pick as an edit, or joins the one that has it.
import type { ChoiceInput } from '../../../../models/contracts/editing/edits.ts';
import type { Stop } from '../../../../models/contracts/editing/resolutions.ts';
import type { CopyAct } from '../../../../models/contracts/reviews/rework.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { type OpenDepot, writeDepot } from '../../repositories/index.ts';
import {
  findObstacle,
  loadReview,
  type Original,
  startCopy,
  startUpdate,
} from '../../reviews/index.ts';
import { readConflicts, withConflicts } from './conflicts.ts';
import { mayJoinUnasked } from './privacy.ts';
import {
  changeEdit,
  checkEditsAllowed,
  holdEdit,
  loadEdit,
  newEdit,
  storeEdit,
  withAuthors,
} from './store.ts';
import { appendUpdates } from './updates.ts';

async function findJoinable(
  ctx: Context,
  place: Pick<EditRecord, 'depot' | 'branch' | 'review'>,
): Promise<EditRecord[]> {
  const open = await ctx.db.edits.find({ ...place, ending: null }, { sort: { created: -1 } });
  return open.filter((edit) => edit.stop && mayJoinUnasked(ctx.actor, edit));
}

/** An edit that nobody has worked on starts afresh, so that the next person gets today's conflict. */
async function openAt(
  ctx: Context,
  { info, depot }: OpenDepot,
  stop: Stop,
  { review, version, known }: Pick<EditRecord, 'review' | 'version'> & { known?: EditRecord },
): Promise<EditRecord> {
  if (known) {
    const isInUse = known.authors.length > 0 || known.people.length > 0;
    const isCurrent = known.stop?.floor === stop.floor && known.version === version;
    if (isInUse || isCurrent) return known;
  }
  const conflicts = await readConflicts(ctx, depot, stop);
  const fresh = newEdit(
    { depot: info.name, branch: stop.branch, review, version, base: conflicts.base },
    [],
  );
  return transact(ctx, async (tx) => {
    const { edit, updates } = withConflicts(
      known ? await loadEdit(tx, known.id) : fresh,
      conflicts,
    );
    await appendUpdates(tx.db, edit.id, updates);
    return storeEdit(tx, { ...edit, version });
  });
}

export async function resolveUpdate(ctx: Context, id: number): Promise<EditRecord> {
  checkEditsAllowed(ctx);
  return writeDepot(ctx, (await loadReview(ctx, id)).depot, async (writer) => {
    const review = await loadReview(ctx, id);
    const stop = await startUpdate(ctx, writer, review);
    let known: EditRecord | undefined;
    for (const edit of await findJoinable(ctx, {
      depot: review.depot,
      branch: review.branch,
      review: id,
    })) {
      if (edit.stop && !(await findObstacle(writer.depot, review, edit.stop))) known ??= edit;
    }
    return openAt(ctx, writer, stop, { review: id, version: review.versions.length, known });
  });
}

export function resolveCopy(
  ctx: Context,
  original: Original,
  asked: { act: CopyAct; branch: string },
): Promise<EditRecord> {
  checkEditsAllowed(ctx);
  return writeDepot(ctx, original.depot, async (writer) => {
    const stop = await startCopy(ctx, writer, original, asked);
    const others = await findJoinable(ctx, {
      depot: original.depot,
      branch: stop.branch,
      review: null,
    });
    // The message names the act, and the commits that it copies.
    const known = others.find((edit) => edit.stop?.copy?.message === stop.copy?.message);
    return openAt(ctx, writer, stop, { review: null, version: null, known });
  });
}

export function chooseSide(
  ctx: Context,
  id: string,
  { base, path, side }: ChoiceInput,
): Promise<EditRecord> {
  return holdEdit(ctx, id, (edit) => {
    const { resolution } = edit;
    if (edit.base !== base)
      throw new Conflict('This edit has moved on to other conflicts. Look at those first.');
    const choice = resolution?.choices.find(({ paths }) => paths.includes(path));
    if (!resolution || !choice)
      throw invalidField('path', `This edit has no choice to make about ${path}.`);
    const choices = resolution.choices.map((one) =>
      one === choice ? { ...one, chosen: side } : one,
    );
    return changeEdit(ctx, id, (current) =>
      withAuthors({ ...current, resolution: { ...resolution, choices } }, [signedIn(ctx.actor)]),
    );
  });
}
