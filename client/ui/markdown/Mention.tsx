import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAccount } from '../../api/people.ts';

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** A link to a user's page. A word like `@Override` names nobody, and stays text. */
export function Mention({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  const account = useAccount(decoded(href.slice('/users/'.length)));
  return account ? (
    <Link to={href} title={account.fullName}>
      {children}
    </Link>
  ) : (
    children
  );
}
