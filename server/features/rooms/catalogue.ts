import type { RoomKind, Snapshots } from '../../../models/contracts/rooms.ts';
import { PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { checkStream, listActivity } from '../activity/index.ts';
import { loadChange } from '../changes/index.ts';
import { commentsOn } from '../comments/index.ts';
import { listDepots } from '../depots/index.ts';
import {
  countReviews,
  listReviews,
  loadReview,
  presentReview,
  summarizeReview,
} from '../reviews/index.ts';

interface RoomDefinition<Snapshot> {
  /** Matches the room's name, and captures its key if it has one. */
  name: RegExp;
  /** Throws unless the room exists and the actor may see it. */
  admit(ctx: Context, key: string): Promise<unknown> | undefined;
  snapshot(ctx: Context, key: string): Promise<Snapshot>;
}

function admitViewers(ctx: Context): undefined {
  authorize(ctx.actor, 'site.view');
}

const ROOMS: { [Kind in RoomKind]: RoomDefinition<Snapshots[Kind]> } = {
  review: {
    name: /^review:([1-9]\d*)$/,
    admit: (ctx, id) => loadReview(ctx, Number(id)),
    snapshot: async (ctx, id) => ({
      review: presentReview(ctx, await loadReview(ctx, Number(id))),
      comments: await commentsOn(ctx, `reviews/${Number(id)}`),
    }),
  },
  change: {
    name: /^change:([1-9]\d*)$/,
    admit: (ctx, id) => loadChange(ctx, Number(id)),
    snapshot: async (ctx, id) => ({ comments: await commentsOn(ctx, `changes/${Number(id)}`) }),
  },
  reviews: {
    name: /^reviews$/,
    admit: admitViewers,
    snapshot: async (ctx) => ({
      reviews: (await listReviews(ctx, { max: PAGE_SIZE })).map(summarizeReview),
      counts: {
        opened: await countReviews(ctx, { tab: 'opened' }),
        closed: await countReviews(ctx, { tab: 'closed' }),
      },
    }),
  },
  stream: {
    name: /^stream:(.+)$/,
    admit: checkStream,
    snapshot: async (ctx, stream) => ({
      activity: (await listActivity(ctx, { stream, max: PAGE_SIZE })).activity,
    }),
  },
  depots: {
    name: /^depots$/,
    admit: admitViewers,
    snapshot: async (ctx) => ({ depots: await listDepots(ctx) }),
  },
};

export function findRoom(name: string): [room: (typeof ROOMS)[RoomKind], key: string] {
  for (const room of Object.values(ROOMS)) {
    const match = room.name.exec(name);
    if (match) return [room, match[1] ?? ''];
  }
  throw new NotFound(`There is no room ${name}.`);
}
