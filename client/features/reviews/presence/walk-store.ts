import { proxy } from 'valtio';
import { defineStore } from '../../../api/stores.ts';

interface Walk {
  /** Whom this window follows, or would rejoin. */
  leader: string | null;
  /** The follower has looked away. */
  isAway: boolean;
  isPresenting: boolean;
  /** Who was presenting when this window last followed them. */
  presenter: string | null;
  /** That presenter has gone on to another review of the stack. */
  hasMovedOn: boolean;
  /** The stack of the review on screen. */
  stack: string | null;
  /** The depot paths to list first, while the files are in the tour's order. */
  fileOrder: string[] | null;
  /** An invitation that was accepted elsewhere, for its review's page to take up. */
  accepted: { review: number; leader: string; isPresenter?: boolean } | null;
}

export const NO_WALK = {
  leader: null,
  isAway: false,
  isPresenting: false,
  presenter: null,
  hasMovedOn: false,
  stack: null,
  fileOrder: null,
};

/** This window's part in a walk through the page. */
export const walk = defineStore(() => proxy<Walk>({ ...NO_WALK, accepted: null }));

export function follow(leader: string | null): void {
  if (leader !== walk().presenter) walk().presenter = null;
  Object.assign(walk(), { leader, isAway: false }, leader && { isPresenting: false });
}

export function lookAway(): void {
  if (walk().leader) walk().isAway = true;
}

export function setPresenting(isPresenting: boolean): void {
  follow(null);
  walk().isPresenting = isPresenting;
}
