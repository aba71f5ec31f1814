export const MAX_LABELS = 20;
export const TOO_MANY_LABELS = `A review has at most ${MAX_LABELS} labels.`;

/** Labels that differ only in letter case or spacing are the same label. */
export function labelKey(label: string): string {
  return label.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** The index key of the reviews that have a label. */
export function labelFacet(label: string): string {
  return `label ${labelKey(label)}`;
}

export function hasLabel(labels: readonly string[], wanted: string): boolean {
  return labels.some((label) => labelKey(label) === labelKey(wanted));
}

/** Keeps the first spelling of each. */
export function uniqueLabels(labels: readonly string[]): string[] {
  return labels.filter((label, index) => !hasLabel(labels.slice(0, index), label));
}

/** Applies the difference between `previous` and `wanted` to labels that may have changed since. */
export function mergeLabels(
  current: readonly string[],
  previous: readonly string[],
  wanted: readonly string[],
): string[] {
  const kept = wanted.filter((label) => hasLabel(current, label) || !hasLabel(previous, label));
  const addedSince = current.filter((label) => !hasLabel(previous, label));
  return uniqueLabels([...kept, ...addedSince]);
}

export function byUse(lists: readonly (readonly string[])[]): string[] {
  const uses = new Map<string, { label: string; count: number }>();
  for (const label of lists.flat()) {
    const use = uses.get(labelKey(label)) ?? { label, count: 0 };
    uses.set(labelKey(label), { ...use, count: use.count + 1 });
  }
  return [...uses.values()].sort((a, b) => b.count - a.count).map(({ label }) => label);
}
