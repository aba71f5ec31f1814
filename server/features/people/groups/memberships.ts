import { changeDirectory } from '../../../access/directory.ts';
import type { Transaction } from '../../../core/context.ts';
import { blankGroup } from './commands.ts';

/**
 * Adds a user to a group or removes them, as an identity provider says. A missing group is created.
 */
export async function setMembership(
  tx: Transaction,
  id: string,
  user: string,
  isMember: boolean,
): Promise<void> {
  const stored = await tx.db.groups.findOne({ id });
  const current = stored ?? blankGroup(id, id);
  if (current.users.includes(user) === isMember) return;

  const users = isMember ? [...current.users, user] : current.users.filter((one) => one !== user);
  const group = { ...current, users, revision: current.revision + 1 };
  if (stored) await tx.db.groups.replace({ id }, group);
  else await tx.db.groups.insert(group);
  await tx.record({ type: stored ? 'group.updated' : 'group.added', data: { group } });
  await changeDirectory(tx);
}
