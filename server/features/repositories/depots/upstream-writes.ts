// In a mirror, a branch or tag moves upstream first, and only then here.
import type { Intent } from '../../../../models/db/schemas/repositories.ts';
import { inMilliseconds, now } from '../../../core/clock.ts';
import type { App } from '../../../core/context.ts';
import { messageOf, Refusal, Unavailable } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import {
  isShared,
  PushRejected,
  type SharedMove,
  type Upstream,
  UpstreamMoved,
} from '../../../depot/upstream.ts';
import { advanceIntent, storeIntent } from './intents.ts';
import { noteOnMirror, upstreamOf } from './mirror-store.ts';

/** A fetch follows each push after this long, and finishes the push if it was interrupted. */
const FOLLOW_UP_MS = 10_000;

function findMove(moves: readonly SharedMove[], { pointer }: SharedMove): SharedMove | undefined {
  return moves.find(
    (one) => one.pointer.kind === pointer.kind && one.pointer.name === pointer.name,
  );
}

/**
 * The steps whose failure leaves no doubt. Most outages end a write here, before it has an intent.
 */
async function prepare(depot: Depot, upstream: Upstream, moves: SharedMove[]): Promise<void> {
  const differences = await upstream.differences();
  const stale = moves.find((move) => findMove(differences, move));
  if (stale) throw new UpstreamMoved(upstream.url, stale.pointer.name);

  // Hosts refuse a pointer whose object they lack.
  const heads = moves.flatMap(({ to }) => to ?? []);
  await upstream.sendLargeFiles({ heads, excluding: [...(await depot.branches()).values()] });
}

/** A push is atomic, so if one move has arrived, all have. Others may have built on it since. */
async function hasArrived(depot: Depot, upstream: Upstream, moves: SharedMove[]): Promise<boolean> {
  const differences = await upstream.differences();
  for (const move of moves) {
    const there = findMove(differences, move);
    if (!there) continue;
    if (there.to === move.to) return true;
    if (move.pointer.kind !== 'branch' || !move.to || !there.to) continue;
    await upstream.download([there]);
    if ((await depot.commonAncestor(move.to, there.to)) === move.to) return true;
  }
  return false;
}

/** Asks whether the upstream accepted an interrupted write. Other writes wait for the answer. */
export async function wasTaken(app: App, intent: Intent): Promise<boolean> {
  const upstream = await upstreamOf(app, intent.depot);
  if (!upstream) return false;
  try {
    return await hasArrived(app.depots.open(intent.depot), upstream, intent.moves.filter(isShared));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Unavailable(
      `A push to ${upstream.url} was cut off, and the depot takes no writes until it learns whether that arrived. ${messageOf(error)}`,
    );
  }
}

/**
 * Stores a write's intent and pushes it upstream. If the push certainly failed, the intent is
 * deleted.
 */
export async function sendUpstream(app: App, upstream: Upstream, intent: Intent): Promise<void> {
  const { intents, mirrors } = app.database.tables;
  const { id, depot } = intent;
  const moves = intent.moves.filter(isShared);
  await prepare(app.depots.open(depot), upstream, moves);

  const mirror = await mirrors.update({ depot }, { $min: { due: inMilliseconds(FOLLOW_UP_MS) } });
  await storeIntent(app.database.tables, { ...intent, upstream: 'asked' });
  try {
    await upstream.push(moves);
  } catch (error) {
    const isStale = error instanceof UpstreamMoved;
    if (isStale || error instanceof PushRejected || !(await wasTaken(app, intent))) {
      await intents.delete({ id });
      if (error instanceof Refusal && !isStale) {
        await noteOnMirror(app, depot, { rejection: { text: error.message, time: now() } });
      }
      throw error;
    }
  }
  if (!(await advanceIntent(app.database.tables, intent, { upstream: 'taken' }))) {
    throw new Unavailable(`The push reached ${upstream.url} late, and shows after the next fetch.`);
  }
  if (mirror?.rejection) await noteOnMirror(app, depot, { rejection: null });
}
