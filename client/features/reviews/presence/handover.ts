// What a page passes on to the next in the same tab: after a reload, or further along a stack.
import { useEffect } from 'react';
import { parseReviewAddress } from '../../../../models/rules/reviews/review-page.ts';
import { pageData } from '../../../api/stores.ts';
import { walk } from './walk-store.ts';

const KEY = 'waggle.walk';
const KEPT_MS = 30_000;

interface Handover {
  review: number;
  stack: string | null;
  time: number;
  part: Pick<ReturnType<typeof walk>, 'isPresenting' | 'leader' | 'isAway' | 'presenter'>;
}

function store(review: number): void {
  const { stack, isPresenting, leader, isAway, presenter } = walk();
  if (!isPresenting && !leader) return;
  const part = { isPresenting, leader, isAway, presenter };
  const handover: Handover = { review, stack, time: Date.now(), part };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(handover));
  } catch {
    // Without storage, a walk ends with its page.
  }
}

function take(): Handover | null {
  try {
    const handover: Handover | null = JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
    sessionStorage.removeItem(KEY);
    return handover && Date.now() - handover.time < KEPT_MS ? handover : null;
  } catch {
    return null;
  }
}

/** Call it as a review's page closes. A presenter may be on the way to another of its stack. */
export function handOver(review: number): void {
  const path = location.pathname.slice(pageData().basePath.length);
  if (walk().isPresenting && parseReviewAddress(path)) store(review);
}

/** Takes up the walk that the page before left, and leaves this one to a reload. */
export function useHandover(review: number, stack: string | null): void {
  useEffect(() => {
    walk().stack = stack;
    const last = take();
    const isAlongStack = stack !== null && last?.stack === stack && last.part.isPresenting;
    if (last && (last.review === review || isAlongStack)) Object.assign(walk(), last.part);

    const onHide = (): void => store(review);
    window.addEventListener('pagehide', onHide);
    return (): void => window.removeEventListener('pagehide', onHide);
  }, [review, stack]);
}
