import { createHash } from 'node:crypto';
import type { LiveEvent, StoredEvent } from '../../../../models/contracts/events.ts';
import { can } from '../../../access/policy.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadDepot } from '../depots/index.ts';

export const browserRooms: RoomDefinitions<'files'> = {
  files: {
    name: /^files:(.+)$/,
    isShared: true,
    showsOnlyRights: true,
    showsNoWork: true,
    admit: loadDepot,
    async snapshot(ctx, key): Promise<{ mark: string }> {
      const { name, status } = await loadDepot(ctx, key);
      const depot = status === 'ready' ? ctx.app.depots.open(name) : null;
      const heads = depot ? [...(await depot.branches()), ...(await depot.tags())] : [];
      return {
        mark: createHash('sha256').update(heads.join()).digest('base64url'),
      };
    },
  },
};

function changedAt(at: Date): LiveEvent {
  return { type: 'files.changed', data: { mark: at.toISOString() } };
}

const newMark: Broadcast<StoredEvent<'branches.moved' | 'pointers.changed'>> = {
  rooms: ({ depot }) => [`files:${depot}`],
  present: (_viewer, { at }) => changedAt(at),
};

export const browserBroadcasts: Broadcasts = {
  'branches.moved': newMark,
  'pointers.changed': newMark,
  'change.discarded': {
    rooms: ({ depot }) => [`files:${depot}`],
    present: ({ actor }, { at, data: { depot, holds } }) =>
      can(actor, 'review.view', { depot, projects: holds }) ? changedAt(at) : null,
  },
};
