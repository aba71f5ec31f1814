import { GROUP_PREFIX } from '../../../models/contracts/people/principals.ts';
import type { EmptyMap } from '../../../models/contracts/primitives.ts';

/** Swarm's clients expect an empty map as `[]`. */
export function mapOf<Value>(
  entries: readonly [string, Value][],
): Record<string, Value> | EmptyMap {
  return entries.length > 0 ? Object.fromEntries(entries) : [];
}

/** Splits a map of principals into users and groups, and drops the groups' prefix. */
export function byKind<Value>(
  entries: readonly [string, Value][],
): Record<'users' | 'groups', [string, Value][]> {
  return {
    users: entries.filter(([id]) => !id.startsWith(GROUP_PREFIX)),
    groups: entries
      .filter(([id]) => id.startsWith(GROUP_PREFIX))
      .map(([id, value]) => [id.slice(GROUP_PREFIX.length), value]),
  };
}
