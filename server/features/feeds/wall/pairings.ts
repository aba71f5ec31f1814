import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { Pairing, Placement } from '../../../../models/contracts/feeds/wall.ts';
import {
  HELD,
  newestPairingFirst,
  type WallScope,
  wallsOf,
} from '../../../../models/rules/feeds/wall.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { projectsTouching } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { shows } from './scope.ts';
import { loadUserSummaries } from './user-summaries.ts';

function isPairing({ ending, people }: SharedEdit): boolean {
  return ending === null && people.length > 1;
}

/** An edit is as private as its review or, if it has none, as a review of its files would be. */
async function placementOf({ actor, db }: Context, edit: SharedEdit): Promise<Placement> {
  const review = edit.review === null ? null : await db.reviews.findOne({ id: edit.review });
  const files = edit.files.map(({ path }) => toDepotFile(edit, path));
  const { holds = [] } = (await db.edits.findOne({ id: edit.id })) ?? {};
  const placed = review?.projects ?? projectsTouching(actor.directory, files, edit.people);
  const projects = [...placed.filter(({ id }) => !isHeldBy(holds, id)), ...holds];
  return { depot: edit.depot, projects, people: edit.people };
}

async function presentPairing(ctx: Context, edit: SharedEdit): Promise<Pairing> {
  const { id, people, files, review, created } = edit;
  const summaryOf = await loadUserSummaries(ctx, people);
  return { id, people: people.map(summaryOf), path: files[0]?.path ?? '', review, created };
}

export async function listPairings(ctx: Context, scope: WallScope): Promise<Pairing[]> {
  const seated = await ctx.db.edits.find({ 'seats.until': { $gt: new Date() } });
  const pairings: Pairing[] = [];
  for (const edit of seated.filter(isPairing)) {
    if (!shows(ctx.actor, scope, await placementOf(ctx, edit))) continue;
    pairings.push(await presentPairing(ctx, edit));
  }
  return pairings.sort(newestPairingFirst).slice(0, HELD.pairings);
}

export async function updatePairing(acting: Transaction, edit: SharedEdit): Promise<void> {
  const { id } = edit;
  const previous = await acting.db.pairings.findOne({ id });
  if (!previous && !isPairing(edit)) return;

  const tx = await withFreshDirectory(acting);
  const placement = isPairing(edit) ? await placementOf(tx, edit) : null;
  if (placement) await tx.db.pairings.update({ id }, { $set: placement }, { upsert: true });
  else await tx.db.pairings.delete({ id });

  const walls = wallsOf([previous, placement], tx.actor.directory);
  const current = placement && { placement, pairing: await presentPairing(tx, edit) };
  await tx.record({ type: 'pairing.updated', data: { walls, id, previous, current } });
}
