import { useEffect } from 'react';
import { useSnapshot } from 'valtio';
import type { View } from '../../../../models/contracts/reviews/presence.ts';
import { useUser } from '../../../api/session.ts';
import { sendView, usePeople } from '../../../sync/presence.ts';
import { followersOf, isInCircle } from './followers.ts';
import { NO_SIGHT, ownSight, type Sight } from './sight.ts';
import { walk } from './walk-store.ts';

/** Scrolling, unfolding, loading and resizing all change the view, so it is sampled. */
const SAMPLE_MS = 40;

export type Page = Pick<View, 'compared' | 'tab'>;

export function commentIdOf(article: Element | null | undefined): number | null {
  return Number(/^c(\d+)$/.exec(article?.id ?? '')?.[1]) || null;
}

function sightOn(tab: View['tab']): Sight {
  if (tab !== 'comments') return ownSight().read?.() ?? NO_SIGHT;
  const articles = [...document.querySelectorAll('[data-tab="comments"] article[id]')];
  const middle = articles.find(
    (one) => one.getBoundingClientRect().bottom > window.innerHeight / 2,
  );
  return { ...NO_SIGHT, comment: commentIdOf(middle ?? articles.at(-1)) };
}

/** Whether this window's views are wanted. Of a presenter's windows, only the presenting one leads. */
export function useIsLeading(): boolean {
  const [me, people] = [useUser()?.id, usePeople()];
  const { isPresenting, leader, isAway } = useSnapshot(walk());
  if (isPresenting) return true;
  if (people.some(({ user, presenting }) => user === me && presenting)) return false;
  return followersOf(people, me).length > 0 && !(leader && !isAway && isInCircle(people, me));
}

/** Sends this window's view whenever it changes, while someone follows. */
export function useLeading({ compared, tab }: Page): void {
  const isLeading = useIsLeading();
  const people = usePeople();
  // biome-ignore lint/correctness/useExhaustiveDependencies: any new list may hold a follower who has no view yet
  useEffect(() => {
    if (!isLeading) return undefined;
    let last = '';
    function sample(): void {
      if (document.hidden && !walk().isPresenting) return;
      const view = { compared, tab, ...sightOn(tab) };
      const text = JSON.stringify(view);
      if (text !== last) sendView(view);
      last = text;
    }
    sample();
    const timer = setInterval(sample, SAMPLE_MS);
    return (): void => clearInterval(timer);
  }, [isLeading, people, compared, tab]);
}
