import type { PageConfig, SessionUser } from '../../models/contracts/people/site.ts';
import type { ReviewBootstrap } from '../../models/contracts/reviews/bootstrap.ts';

const { dataset } = document.body;

/** What the server wrote onto `<body>`, so that the app starts without a call. */
export const pageData = {
  config: JSON.parse(dataset.config ?? '{}') as PageConfig,
  user: JSON.parse(dataset.user ?? 'null') as SessionUser | null,
  csrf: dataset.csrf || null,
  serverId: dataset.serverId ?? '',
};

/** The first screen of a review, if the address is one's. Its text is not needed again. */
export function takeBootstrap(): ReviewBootstrap | null {
  const element = document.getElementById('opening');
  element?.remove();
  return JSON.parse(element?.textContent ?? 'null');
}
