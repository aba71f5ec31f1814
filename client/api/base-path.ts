/** The path prefix that Waggle is served under, such as `/waggle`, or nothing. */
export const basePath = document.body.dataset.baseUrl ?? '';

/** For an address that does not pass through the router, which adds the prefix itself. */
export function served(path: string): string {
  return basePath + path;
}

/** The page's address as the routes know it. */
export function currentPage(): { pathname: string; hash: string } {
  return { pathname: location.pathname.slice(basePath.length), hash: location.hash };
}

// The server also answers without the prefix, to someone who comes past the proxy.
if (!`${location.pathname}/`.startsWith(`${basePath}/`)) {
  location.replace(served(location.pathname + location.search + location.hash));
}
