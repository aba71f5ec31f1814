import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { nameAtStart } from '../../../models/rules/comments/mention-syntax.ts';
import { useAccount } from '../../api/people.ts';

const USERS = '/users/';

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** A link to a user's page. A word like `@Override` names nobody, and stays text. */
export function Mention({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  const word = decoded(href.slice(USERS.length));
  const account = useAccount(word);
  if (account) {
    return (
      <Link to={href} title={account.fullName}>
        {children}
      </Link>
    );
  }
  const name = nameAtStart(word);
  if (account === undefined || name === word || typeof children !== 'string') return children;
  const end = name.length - word.length;
  return (
    <>
      <Mention href={USERS + encodeURIComponent(name)}>{children.slice(0, end)}</Mention>
      {children.slice(end)}
    </>
  );
}
