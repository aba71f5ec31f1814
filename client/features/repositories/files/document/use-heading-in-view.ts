import { type RefObject, useEffect, useRef } from 'react';
import { useLocation } from 'react-router';
import { anchorIn } from './links.ts';

/** The page's tabs are hashes too, and a README may well have a heading called History. */
export const HEADING_PREFIX = '#heading-';

/** Scrolls to the heading that the URL names, within the element that is given this ref. */
export function useHeadingInView(): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  const visit = useLocation();
  useEffect(() => {
    const anchor = CSS.escape(anchorIn(visit.hash.replace(HEADING_PREFIX, '#')));
    const heading = anchor ? root.current?.querySelector(`[data-anchor="${anchor}"]`) : null;
    // The router resets the scroll position first.
    const frame = requestAnimationFrame(() => heading?.scrollIntoView());
    return (): void => cancelAnimationFrame(frame);
  }, [visit]);
  return root;
}
