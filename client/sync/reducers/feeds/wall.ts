import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { WaitingReview, Wall } from '../../../../models/contracts/feeds/wall.ts';
import {
  HELD,
  inLandingOrder,
  longestWaitFirst,
  newestPairingFirst,
} from '../../../../models/rules/feeds/wall.ts';
import { byDepot } from '../../../../models/rules/feeds/wall-branches.ts';
import { recount } from '../../../../models/rules/feeds/wall-charts.ts';
import { newestFirst, upsert } from '../lists.ts';

/** A wall holds only the head of the queue, so it cannot place a review that comes after that. */
function waitingAfter(wall: Wall, id: number, review: WaitingReview | null): WaitingReview[] {
  const others = wall.waiting.filter((other) => other.id !== id);
  if (!review) return others;
  const last = wall.waiting.at(-1);
  const holdsAll = wall.waiting.length >= wall.waitingCount;
  const hasPlace = holdsAll || (last !== undefined && longestWaitFirst(review, last) <= 0);
  return hasPlace ? upsert(others, review, longestWaitFirst).slice(0, HELD.waiting) : others;
}

/** The list without the entry that `isOld` picks, and with the new one if there is any. */
function replaced<Item>(
  list: Item[],
  isOld: (item: Item) => boolean,
  item: Item | null | undefined,
  order: (a: Item, b: Item) => number,
): Item[] {
  const others = list.filter((one) => !isOld(one));
  return item ? [...others, item].sort(order) : others;
}

function wallAfter(wall: Wall, { type, data }: LiveEvent): Wall {
  switch (type) {
    case 'wallItem.added': {
      const activity = upsert(wall.activity, data.item, newestFirst);
      return { ...wall, activity: activity.slice(0, HELD.activity) };
    }
    case 'wallReview.updated':
      return {
        ...wall,
        waiting: waitingAfter(wall, data.id, data.waiting),
        waitingCount: wall.waitingCount - Number(data.wasWaiting) + Number(data.waiting !== null),
        tallies: recount(wall.tallies, data.previous, data.milestones),
        queue: replaced(wall.queue, ({ id }) => id === data.id, data.queued, inLandingOrder),
      };
    case 'wallBranch.updated': {
      const branches = replaced(
        wall.branches,
        ({ depot }) => depot === data.depot,
        data.branch,
        byDepot,
      );
      return { ...wall, branches };
    }
    case 'wallLayout.updated':
      return { ...wall, layout: data.layout };
    case 'wallPresentation.updated': {
      const { presentation } = data;
      const presentations = replaced(
        wall.presentations,
        ({ review }) => review === presentation.review,
        presentation.presenters.length > 0 ? presentation : null,
        (a, b) => a.review - b.review,
      );
      return { ...wall, presentations };
    }
    case 'pairing.updated': {
      const others = wall.pairings.filter(({ id }) => id !== data.id);
      const pairings = data.pairing ? upsert(others, data.pairing, newestPairingFirst) : others;
      return { ...wall, pairings: pairings.slice(0, HELD.pairings) };
    }
    default:
      return wall;
  }
}

export const wallReducers = { wall: wallAfter };
