import type { ReactNode } from 'react';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { namesIn, splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
import { useBranches } from '../depots/Pickers.tsx';

/** `app › main › src` for `//app/main/src`. Only the depot knows where a branch's name ends. */
export function DepotPath({ path }: { path: string }): ReactNode {
  const [depot = '', ...names] = namesIn(path);
  const [first = '', ...rest] = names;
  const within = splitAtBranch(names, useBranches(depot)) ?? {
    branch: first,
    path: rest.join('/'),
  };
  return <bdi>{placeName({ depot, branch: within.branch }, within.path)}</bdi>;
}
