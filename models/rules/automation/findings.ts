import type { FindingsView, Severity } from '../../contracts/automation/findings.ts';

export const GRAVEST_FIRST: readonly Severity[] = ['error', 'warning', 'notice'];

export function gravestFirst(one: { severity: Severity }, other: { severity: Severity }): number {
  return GRAVEST_FIRST.indexOf(one.severity) - GRAVEST_FIRST.indexOf(other.severity);
}

/** Keeps the first of items that are equal, so that a report that is sent twice counts once. */
export function withoutRepeats<Item>(
  items: readonly Item[],
  identify: (item: Item) => unknown = (item) => item,
): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = JSON.stringify(identify(item));
    return !seen.has(key) && seen.add(key);
  });
}

export function hasResults({ findings, failures, coverage }: FindingsView): boolean {
  return findings.length > 0 || failures !== undefined || coverage !== undefined;
}
