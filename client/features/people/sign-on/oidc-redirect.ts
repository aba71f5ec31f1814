// The browser's trip to an OpenID Connect provider, and back to the page that it left.
import { currentPage } from '../../../api/base-path.ts';

const KEY = 'waggle-return';

export function leaveFor({ url }: { url: string }): void {
  const { pathname, hash } = currentPage();
  try {
    sessionStorage.setItem(KEY, pathname + location.search + hash);
  } catch {
    // Storage is full or forbidden, so the trip ends on the home page.
  }
  location.assign(url);
}

export function pageLeft(): string {
  try {
    return sessionStorage.getItem(KEY) ?? '/';
  } catch {
    return '/';
  }
}
