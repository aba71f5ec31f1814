import { parseReviewAddress } from './reviews/review-page.ts';

/** Tells the server the browser's facts. */
export const FACTS_COOKIE = 'waggle_browser';

/** The module of each page that the server renders. The review page is in the app's own script. */
export const RENDERED_PAGES = {
  home: 'app/HomePage.tsx',
  reviews: 'features/reviews/list/ReviewsPage.tsx',
  review: null,
};

export type RenderedPage = keyof typeof RENDERED_PAGES;

/** Null for a page that only the browser renders. */
export function renderedPageAt(path: string): RenderedPage | null {
  if (path === '/') return 'home';
  if (/^\/reviews\/?$/.test(path)) return 'reviews';
  return parseReviewAddress(path) ? 'review' : null;
}
