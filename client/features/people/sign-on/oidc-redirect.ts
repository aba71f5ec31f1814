// Redirects to an OpenID Connect provider, and remembers the page to return to.
import { currentPage } from '../../../api/base-path.ts';

const KEY = 'waggle-return';

export function redirectToProvider({ url }: { url: string }): void {
  const { pathname, hash } = currentPage();
  try {
    sessionStorage.setItem(KEY, pathname + location.search + hash);
  } catch {
    // Storage is full or blocked, so the login returns to the home page.
  }
  location.assign(url);
}

export function returnPath(): string {
  try {
    return sessionStorage.getItem(KEY) ?? '/';
  } catch {
    return '/';
  }
}
