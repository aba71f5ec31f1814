import { pageData } from './stores.ts';

/** Adds the path prefix, for a URL that does not pass through the router. */
export function served(path: string): string {
  return pageData().basePath + path;
}

/** The page's URL without the path prefix, as the routes know it. */
export function currentPage(basePath = pageData().basePath): { pathname: string; hash: string } {
  return { pathname: location.pathname.slice(basePath.length), hash: location.hash };
}
