// A wall that an older page shows in a frame. That page may be of any earlier release, so these
// names must never change.

import i18next from 'i18next';
import { useEffect } from 'react';
import { useLocation } from 'react-router';
import { served } from '../../../api/base-path.ts';
import { locale } from '../../../ui/locale.ts';

export const FRAME_NAME = 'waggle-wall';
export const READY_EVENT = 'wallready';

/** A browser refuses a frame that has the address of its own page, so this parameter sets it apart. */
export const FRAME_PARAMETER = 'build';

export function isFramed(): boolean {
  return window.name === FRAME_NAME && window.frameElement !== null;
}

/** Tells the older page that this one can take its place. */
export function useAnnounceReady(isReady: boolean): void {
  useEffect(() => {
    const hasTexts = i18next.hasResourceBundle(locale().language, 'translation');
    if (isReady && hasTexts) window.frameElement?.dispatchEvent(new Event(READY_EVENT));
  }, [isReady]);
}

/** Keeps the browser's address in step with the frame's, and leaves the frame with the wall. */
export function useOuterAddress(): void {
  const { search } = useLocation();
  useEffect(() => {
    if (!isFramed()) return;
    const address = new URL(location.href);
    address.search = search;
    address.searchParams.delete(FRAME_PARAMETER);
    parent.history.replaceState(parent.history.state, '', address);
    return (): void => {
      if (!location.pathname.startsWith(served('/wall'))) parent.location.assign(location.href);
    };
  }, [search]);
}
