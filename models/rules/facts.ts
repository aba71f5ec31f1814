// A thing as a flat list of named values, so that any two states of it can be compared.
import type { FieldChange } from '../contracts/feeds/audit.ts';

export interface Fact {
  field: string;
  values: string[];
  /** The values are digests. */
  isSecret: boolean;
}

/** Each value that is not itself a plain object, under its dotted path. */
export function leavesOf(tree: object, prefix = ''): [key: string, value: unknown][] {
  return Object.entries(tree).flatMap(([name, value]) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? leavesOf(value, `${prefix}${name}.`)
      : [[prefix + name, value]],
  );
}

export function factsOf(thing: object): Fact[] {
  return leavesOf(thing).map(([field, value]) => ({
    field,
    values: [value ?? []]
      .flat()
      .map(String)
      .filter((text) => text !== ''),
    isSecret: false,
  }));
}

function without(values: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return values.filter((value) => !excluded.has(value));
}

export function changesBetween(earlier: readonly Fact[], later: readonly Fact[]): FieldChange[] {
  const byField = (facts: readonly Fact[]): Map<string, Fact> =>
    new Map(facts.map((fact) => [fact.field, fact]));
  const [was, is] = [byField(earlier), byField(later)];

  return [...byField([...later, ...earlier]).values()].flatMap(({ field, isSecret }) => {
    const [old, fresh] = [was.get(field)?.values ?? [], is.get(field)?.values ?? []];
    const [before, after] = [without(old, fresh), without(fresh, old)];
    if (before.length + after.length === 0) return [];
    return isSecret
      ? { field, before: [], after: [], isSecret }
      : { field, before, after, isSecret };
  });
}
