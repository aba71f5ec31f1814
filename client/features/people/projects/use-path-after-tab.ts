import { useLocation } from 'react-router';

/** The depot path in a project's address. The router's own parameters mistake `%252F` for a slash. */
export function usePathAfterTab(): string {
  return decodeURIComponent(useLocation().pathname.split('/').slice(4).join('/'));
}
