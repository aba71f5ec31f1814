// A word becomes a link only once the server has found its commit, so "defaced" stays a word.
import { createContext, type JSX, type ReactNode, use } from 'react';
import { Link } from 'react-router';
import type { FoundCommit } from '../../../models/contracts/reviews/commits.ts';
import { commitIdsIn } from '../../../models/rules/repositories/commit-ids.ts';
import { useCall } from '../../api/use-call.ts';

const Found = createContext<readonly FoundCommit[] | undefined>(undefined);

function LookUp({ ids, children }: { ids: string[]; children: ReactNode }): ReactNode {
  const { data } = useCall('GET /commits', { query: { ids } });
  return <Found value={data?.commits}>{children}</Found>;
}

/** Looks up all the ids of a text in one call. Most texts have none, and cost nothing. */
export function WithCommits({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const ids = commitIdsIn(text);
  return ids.length > 0 ? <LookUp ids={ids}>{children}</LookUp> : children;
}

export function CommitLink({ value, children }: JSX.IntrinsicElements['data']): ReactNode {
  const [first, second] = use(Found)?.filter(({ commit }) => commit.startsWith(`${value}`)) ?? [];
  if (!first) return children;
  if (second) return <Link to={`/commits/${value}`}>{children}</Link>;
  return (
    <Link to={first.url} title={first.title}>
      {children}
    </Link>
  );
}
