import type { Strategy } from '../../contracts/repositories/strategies.ts';
import { rulesOn } from '../automation/branch-demands.ts';
import type { Directory } from '../people/directory.ts';
import type { BranchRef } from '../repositories/depot-path.ts';

/** How a review is committed, unless its committer chooses. A rule for its very branch goes first. */
export function strategyOf(place: BranchRef, directory: Directory): Strategy {
  const rules = rulesOn(directory, place).filter(({ strategy }) => strategy);
  const rule = rules.find(({ branch }) => branch === place.branch) ?? rules[0];
  return rule?.strategy ?? 'squash';
}
