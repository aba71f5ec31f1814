import { useEffect, useEffectEvent, useRef } from 'react';
import { useNavigate } from 'react-router';
import { ref, useSnapshot } from 'valtio';
import type { LeaderView, Present } from '../../../../models/contracts/reviews/presence.ts';
import { USER_INPUT_EVENTS } from '../../../diff/navigation/use-cursor.ts';
import { usePeople, useReported } from '../../../sync/presence.ts';
import { socket } from '../../../sync/socket.ts';
import { keyLabel } from '../../../ui/keyboard/shortcuts.ts';
import { led, NO_SIGHT } from './sight.ts';
import type { Page } from './use-leading.ts';
import { follow, lookAway, walk } from './walk-store.ts';

/** A program, or a leader who cannot see an anonymous follower, sends no view. Their file is used. */
const VIEW_PATIENCE_MS = 1000;

/** A presenter's new page lists them before it has loaded enough to present again. */
const RESUME_PATIENCE_MS = 10_000;

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];
const BUTTON_KEYS = ['Tab', 'Enter', ' '];

/** Scroll events do not count, since following causes them. */
function looksAway(event: Event): boolean {
  const onControls = event.target instanceof Element && event.target.closest('[data-walk]');
  if (!(event instanceof KeyboardEvent)) return event.type !== 'pointerdown' || !onControls;
  if (MODIFIERS.includes(event.key) || event.key.toUpperCase() === keyLabel('follow')) return false;
  return !(onControls && BUTTON_KEYS.includes(event.key));
}

function useLookingAway(isFollowing: boolean): void {
  useEffect(() => {
    if (!isFollowing) return undefined;
    const ending = new AbortController();
    const options = { signal: ending.signal, passive: true, capture: true };
    for (const type of USER_INPUT_EVENTS) {
      window.addEventListener(type, (event) => looksAway(event) && lookAway(), options);
    }
    return (): void => ending.abort();
  }, [isFollowing]);
}

/** Keeps `led` current with a leader's views. */
function useViewsOf(
  leader: string | undefined,
  file: Present['file'] | undefined,
  { compared }: Page,
): void {
  const hasView = useRef(false);
  useEffect(() => {
    function onView({ user, view }: LeaderView): void {
      if (user !== leader) return;
      hasView.current = true;
      if (JSON.stringify(view) !== JSON.stringify(led().view)) led().view = ref(view);
    }
    socket().on('view', onView);
    return (): void => {
      socket().off('view', onView);
      hasView.current = false;
      led().view = null;
    };
  }, [leader]);

  useEffect(() => {
    if (!leader || file === undefined) return undefined;
    const timer = setTimeout(() => {
      if (hasView.current) return;
      const top = file === null ? null : { file, hidden: 0 };
      led().view = ref({ ...NO_SIGHT, compared, tab: top ? 'files' : 'comments', top });
    }, VIEW_PATIENCE_MS);
    return (): void => clearTimeout(timer);
  }, [leader, file, compared]);
}

/** Goes to the leader's versions and tab. The diff itself does the scrolling. */
function useLeadersPage(review: number | undefined, page: Page): void {
  const navigate = useNavigate();
  const { view } = useSnapshot(led());
  const { compared, tab } = view ?? {};
  const comment = tab === 'comments' ? view?.comment : null;

  const go = useEffectEvent(() => {
    const pathname =
      review && compared && compared !== page.compared
        ? `/reviews/${review}/${compared}`
        : undefined;
    if (!tab || (!pathname && tab === page.tab && !comment)) return;
    const hash = tab === 'files' ? '' : tab + (comment ? `,c${comment}` : '');
    void navigate({ pathname, hash }, { replace: true, preventScrollReset: true });
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it goes whenever the leader has gone
  useEffect(() => go(), [compared, tab, comment]);
}

function release(): void {
  if (walk().isAway) follow(null);
  else walk().leader = null;
}

/** The end of a presentation lets its audience go. */
function useEndOfPresentation(leader: Present | undefined): void {
  const { user, presenting } = leader ?? {};
  const wasPresenting = useRef(false);
  useEffect(() => {
    const hasJustStopped = wasPresenting.current;
    wasPresenting.current = presenting === true;
    if (user && presenting) walk().presenter = user;
    if (!user || presenting || walk().presenter !== user) return undefined;
    if (hasJustStopped) return release();
    const timer = setTimeout(release, RESUME_PATIENCE_MS);
    return (): void => clearTimeout(timer);
  }, [user, presenting]);

  // A presenter with a second window here stays listed, so their move along a stack looks like an
  // end. They are remembered for a while longer.
  const state = useSnapshot(walk());
  const isReleased = state.presenter !== null && state.leader === null;
  useEffect(() => {
    if (!isReleased) return undefined;
    const timer = setTimeout(() => follow(null), RESUME_PATIENCE_MS);
    return (): void => clearTimeout(timer);
  }, [isReleased]);
}

/** Follows the leader, until the reader does anything. A lost connection only pauses it. */
export function useFollowing(review: number | undefined, page: Page): void {
  const { leader, isAway } = useSnapshot(walk());
  const person = usePeople().find(({ user }) => user === leader);
  const followed = leader && !isAway ? leader : undefined;

  useViewsOf(followed, person?.file, page);
  useReported('following', followed);
  useLookingAway(followed !== undefined);
  useLeadersPage(review, page);

  useEndOfPresentation(person);
}
