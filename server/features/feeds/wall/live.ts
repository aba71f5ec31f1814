import { isDeepStrictEqual } from 'node:util';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Wall } from '../../../../models/contracts/feeds/wall.ts';
import { scopeOfWall, type WallScope } from '../../../../models/rules/feeds/wall.ts';
import { milestonesOf } from '../../../../models/rules/feeds/wall-charts.ts';
import { can } from '../../../access/policy.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listBranches, presentBranch } from './branches.ts';
import { listItems } from './items.ts';
import { loadLayout } from './layouts.ts';
import { listPairings } from './pairings.ts';
import { loadPresentations, showsPresentation } from './presentations.ts';
import { loadCommitQueue, loadTallies, loadWaiting } from './reviews.ts';
import { loadWallOwner, shows } from './scope.ts';

export const wallRooms: RoomDefinitions<'wall'> = {
  wall: {
    name: /^wall:(global|(?:project|group)-.+)$/,
    isProjected: true,
    admit: (ctx, name) => loadWallOwner(ctx, scopeOfWall(name)),
    // Events judge a review's former state by the new members, so they would leave its row behind.
    isOutdatedBy(_ctx, name, { regrouped }): boolean {
      const scope = scopeOfWall(name);
      return scope.kind === 'group' && regrouped.groups.has(scope.id);
    },
    async snapshot(ctx, name): Promise<Wall> {
      const scope = scopeOfWall(name);
      return {
        title: loadWallOwner(ctx, scope)?.name ?? null,
        activity: await listItems(ctx, scope),
        ...(await loadWaiting(ctx, scope)),
        pairings: await listPairings(ctx, scope),
        ...(await loadPresentations(ctx, scope)),
        queue: await loadCommitQueue(ctx, scope),
        branches: await listBranches(ctx, scope),
        layout: await loadLayout(ctx, name),
        tallies: await loadTallies(ctx, scope),
      };
    },
  },
};

function rooms({ walls }: { walls: string[] }): string[] {
  return walls.map((wall) => `wall:${wall}`);
}

function scopeOfRoom(room: string): WallScope {
  return scopeOfWall(room.slice('wall:'.length));
}

// An update can add something to a wall or remove it, so its old and new states are both checked.
export const wallBroadcasts: Broadcasts = {
  'wallItem.added': {
    rooms,
    present: ({ actor }, { type, data }) =>
      can(actor, 'activity.view', data.activity) ? { type, data: { item: data.item } } : null,
  },
  'wallReview.updated': {
    rooms,
    present({ actor }, { type, data }, room): LiveEvent | null {
      const scope = scopeOfRoom(room);
      const before = shows(actor, scope, data.previous) ? data.previous : null;
      const isShown = shows(actor, scope, data.review);
      if (!before && !isShown) return null;
      return {
        type,
        data: {
          id: data.review.id,
          wasWaiting: before !== null && before.waitingSince !== null,
          waiting: isShown ? data.waiting : null,
          previous: before ? milestonesOf(before) : [],
          milestones: isShown ? milestonesOf(data.review) : [],
          ...(isShown && data.queued && { queued: data.queued }),
        },
      };
    },
  },
  'wallBranch.updated': {
    rooms,
    present({ actor }, { type, data: { depot, previous, current } }, room): LiveEvent | null {
      const scope = scopeOfRoom(room);
      const branch = presentBranch(actor, scope, current);
      // That a hidden review has changed is hidden too.
      const isSame = isDeepStrictEqual(branch, presentBranch(actor, scope, previous));
      return isSame ? null : { type, data: { depot, branch } };
    },
  },
  'wallLayout.updated': {
    rooms: ({ wall }) => [`wall:${wall}`],
    present: (_viewer, { type, data: { layout } }) => ({ type, data: { layout } }),
  },
  'presentation.changed': {
    rooms,
    present: ({ actor }, { data }, room) =>
      showsPresentation(actor, scopeOfRoom(room), data)
        ? { type: 'wallPresentation.updated', data: { presentation: data.presentation } }
        : null,
  },
  'pairing.updated': {
    rooms,
    present({ actor }, { type, data: { id, previous, current } }, room): LiveEvent | null {
      const scope = scopeOfRoom(room);
      const pairing = current && shows(actor, scope, current.placement) ? current.pairing : null;
      return pairing || shows(actor, scope, previous) ? { type, data: { id, pairing } } : null;
    },
  },
};
