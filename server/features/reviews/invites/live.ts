import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { can, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listPresentations, usersByReview } from '../viewers/index.ts';
import { listAsks } from './asks.ts';

function roomsOf(users: readonly string[]): string[] {
  return users.map((user) => `invites:${user}`);
}

async function snapshot(ctx: Context, user: string): Promise<Snapshots['invites']> {
  const [all, asks] = await Promise.all([listPresentations(ctx), listAsks(ctx, user)]);
  const own = all.filter(({ invited }) => invited.includes(user));
  return { presentations: own.map(({ presentation }) => presentation), asks };
}

export const inviteRooms: RoomDefinitions<'invites'> = {
  invites: {
    name: /^invites:(.+)$/,
    showsOnlyRights: true,
    async lists({ db }, _user, { reviews }): Promise<boolean> {
      const presenters = usersByReview(await db.presence.find({ presenting: true }));
      if (reviews.some((id) => presenters.has(id))) return true;
      return (await db.asks.findOne({ review: { $in: reviews } })) !== null;
    },
    admit({ actor }, user): void {
      if (signedIn(actor) !== user)
        throw new Forbidden("You may not watch someone else's invites.");
    },
    snapshot,
  },
};

export const inviteBroadcasts: Broadcasts = {
  'ask.updated': {
    rooms: ({ ask }) => roomsOf([ask.from, ask.to]),
    present: ({ actor }, { type, data: { ask, ...scope } }) =>
      can(actor, 'review.view', scope) ? { type, data: { ask } } : null,
  },
  'presentation.changed': {
    rooms: ({ invited }) => roomsOf(invited),
    present: ({ actor }, { type, data: { presentation, ...scope } }) =>
      can(actor, 'review.view', scope) ? { type, data: { presentation } } : null,
  },
};
