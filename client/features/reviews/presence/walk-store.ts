import { proxy } from 'valtio';
import { defineStore } from '../../../api/stores.ts';

interface Walk {
  /** Whom this window follows, or would rejoin. */
  leader: string | null;
  /** The follower has looked away. */
  isAway: boolean;
  isPresenting: boolean;
  /** The depot paths to list first, while the files are in the tour's order. */
  fileOrder: string[] | null;
  /** An invitation that was accepted elsewhere, for its review's page to take up. */
  accepted: { review: number; leader: string } | null;
}

export const NO_WALK = { leader: null, isAway: false, isPresenting: false, fileOrder: null };

/** This window's part in a walk through the page. */
export const walk = defineStore(() => proxy<Walk>({ ...NO_WALK, accepted: null }));

export function follow(leader: string | null): void {
  Object.assign(walk(), { leader, isAway: false }, leader && { isPresenting: false });
}

export function lookAway(): void {
  if (walk().leader) walk().isAway = true;
}

export function setPresenting(isPresenting: boolean): void {
  follow(null);
  walk().isPresenting = isPresenting;
}
