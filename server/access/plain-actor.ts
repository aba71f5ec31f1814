import type { Directory } from '../../models/rules/people/directory.ts';
import type { Actor } from '../core/context.ts';

/** A user with no token's limits, to ask the policy what someone else may do. */
export function plainActor(directory: Directory, id: string): Actor {
  return { id, role: directory.roleOf(id), directory };
}
