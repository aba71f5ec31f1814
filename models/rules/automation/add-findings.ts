import { type Finding, MAX_FINDINGS } from '../../contracts/automation/findings.ts';
import { gravestFirst, withoutRepeats } from './findings.ts';

/**
 * A run's findings after a post. Those of a report are added, unless `identify` says that the run
 * has them. Without it they are a list, which replaces the earlier list. The least grave give way.
 */
export function addFindings<Item extends Pick<Finding, 'severity' | 'format'>>(
  earlier: readonly Item[],
  posted: readonly Item[],
  identify: ((item: Item) => unknown) | null,
): Item[] {
  const all = [...earlier.filter(({ format }) => identify || format), ...posted];
  const distinct = identify
    ? withoutRepeats(all, (item) => (item.format ? identify(item) : all.indexOf(item)))
    : all;
  const kept = new Set(distinct.toSorted(gravestFirst).slice(0, MAX_FINDINGS));
  return distinct.filter((item) => kept.has(item));
}
