import type { ReactNode } from 'react';
import type { BranchRef } from '../../models/rules/repositories/depot-path.ts';

const SHORT_ID = 10;

/** `app › main`, where the API says `//app/main`. */
export function BranchName({ depot, branch }: BranchRef): ReactNode {
  return (
    <code>
      {depot} › <bdi>{branch}</bdi>
    </code>
  );
}

export function CommitId({ id }: { id: string }): ReactNode {
  return <code title={id}>{id.slice(0, SHORT_ID)}</code>;
}
