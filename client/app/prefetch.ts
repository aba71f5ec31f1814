import { matchRoutes } from 'react-router';
import { pageData } from '../api/stores.ts';
import { prefetchReview } from '../features/reviews/review/bootstrap.ts';
import { routes } from './routes.tsx';

/** The pointer must rest on a link for this long before it is prefetched. */
const REST_MS = 40;

let timer: ReturnType<typeof setTimeout> | undefined;

async function fetchFiles(path: string): Promise<void> {
  const [, depotPath] = /^\/files\/(.+)/.exec(path) ?? [];
  if (!depotPath) return;
  const { prefetchPath } = await import('../features/repositories/files/use-browse.ts');
  await prefetchPath(decodeURIComponent(depotPath));
}

function prepare(path: string): void {
  const load = matchRoutes(routes, path)?.at(-1)?.route.lazy;
  // Failures are ignored here. The navigation retries, and reports them.
  if (typeof load === 'function') load().catch(() => undefined);
  fetchFiles(path).catch(() => undefined);
  prefetchReview(path).catch(() => undefined);
}

function onHover({ target }: Event): void {
  clearTimeout(timer);
  const link = target instanceof Element ? target.closest('a') : null;
  if (link?.origin !== location.origin || link.pathname === location.pathname) return;
  timer = setTimeout(prepare, REST_MS, link.pathname.slice(pageData().basePath.length));
}

/** Prefetches a page's code and first data when its link is hovered or focused. */
export function prefetchOnHover(): void {
  document.addEventListener('pointerover', onHover);
  document.addEventListener('focusin', onHover);
}
