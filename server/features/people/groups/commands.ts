import type { Group, GroupEdit, NewGroup } from '../../../../models/contracts/people/groups.ts';
import { Email } from '../../../../models/contracts/people/users.ts';
import {
  asPrincipal,
  bareId,
  freeId,
  groupsIn,
  slugOf,
  usersIn,
} from '../../../../models/rules/people/principals.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, checkExpectedRevision, invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { resolvePrincipals, resolveUsers } from '../users/index.ts';
import { loadGroup } from './queries.ts';
import { usesOf } from './uses.ts';

function checkName({ actor }: Context, name: string, own?: Group): void {
  const slug = slugOf(name);
  if (slug === '') throw invalidField('name', 'Must have a letter or a digit.');
  const others = [...actor.directory.groups.values()].filter((group) => group !== own);
  if (others.some((group) => slugOf(group.name) === slug)) {
    throw invalidField('name', 'That name is taken.');
  }
}

function checkGroup({ actor }: Context, group: Group): void {
  if (group.users.length + group.owners.length + group.subgroups.length === 0) {
    throw invalidField('users', 'A group needs an owner or a member.');
  }
  const loop = group.subgroups.find((id) => actor.directory.withSubgroups([id]).has(group.id));
  if (loop === group.id) throw invalidField('subgroups', 'A group cannot be in itself.');
  if (loop) throw invalidField('subgroups', `${loop} contains this group, so it cannot be in it.`);
  if (group.useMailingList && !Email.safeParse(group.emailAddress).success) {
    throw invalidField('emailAddress', 'Must be a mail address.');
  }
}

async function edited(tx: Transaction, group: Group, edit: GroupEdit): Promise<Group> {
  checkTextSize('description', edit.description, tx.app.settings.limits.text_bytes);
  const users = edit.users ?? group.users;
  const subgroups = [...(edit.subgroups ?? group.subgroups), ...groupsIn(users)].map(asPrincipal);
  const result: Group = {
    id: group.id,
    name: edit.name ?? group.name,
    description: edit.description?.trim() ?? group.description,
    users: await resolveUsers(tx, 'users', usersIn(users)),
    owners: await resolveUsers(tx, 'owners', edit.owners ?? group.owners),
    subgroups: (await resolvePrincipals(tx, 'subgroups', subgroups)).map(bareId),
    emailFlags: { ...group.emailFlags, ...edit.emailFlags },
    useMailingList: edit.useMailingList ?? group.useMailingList,
    emailAddress: edit.emailAddress ?? group.emailAddress,
    assignsInTurn: edit.assignsInTurn ?? group.assignsInTurn ?? false,
    revision: group.revision + 1,
  };
  checkGroup(tx, result);
  return result;
}

function idFor({ actor }: Context, { id, name }: NewGroup): string {
  const isTaken = (candidate: string): boolean => actor.directory.groups.has(candidate);
  if (id === undefined) return freeId('group', name.replace(/^\s*swarm\W+group\W+/i, ''), isTaken);
  const chosen = bareId(id).normalize('NFC').toLowerCase();
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,59}$/u.test(chosen) || bareId(chosen) !== chosen) {
    throw invalidField('id', 'Use up to 60 letters, digits, dots, dashes and underscores.');
  }
  if (isTaken(chosen)) throw invalidField('id', 'That id is taken.');
  return chosen;
}

export function blankGroup(id: string, name: string): Group {
  return {
    id,
    name,
    description: '',
    users: [],
    owners: [],
    subgroups: [],
    emailFlags: { reviews: false, commits: false },
    useMailingList: false,
    emailAddress: '',
    revision: 0,
  };
}

export function createGroup(ctx: Context, input: NewGroup): Promise<Group> {
  authorize(ctx.actor, 'group.add', ctx.app.settings);
  return transactOnDirectory(ctx, async (tx) => {
    checkName(tx, input.name);
    const group = await edited(tx, blankGroup(idFor(tx, input), input.name), input);
    await tx.db.groups.insert(group);
    await changeDirectory(tx);
    await tx.record({ type: 'group.added', data: { group } });
    return group;
  });
}

export function editGroup(ctx: Context, id: string, edit: GroupEdit): Promise<Group> {
  return transactOnDirectory(ctx, async (tx) => {
    const current = loadGroup(tx, id);
    authorize(tx.actor, 'group.edit', current);
    checkExpectedRevision('group', current.revision, edit.revision);
    if (edit.name !== undefined && edit.name !== current.name) {
      authorize(tx.actor, 'group.rename', tx.app.settings);
      checkName(tx, edit.name, current);
    }
    const group = await edited(tx, current, edit);
    await tx.db.groups.replace({ id: group.id }, group);
    await changeDirectory(tx);
    await tx.record({ type: 'group.updated', data: { group } });
    return group;
  });
}

export function deleteGroup(ctx: Context, id: string): Promise<void> {
  return transactOnDirectory(ctx, async (tx) => {
    const group = loadGroup(tx, id);
    authorize(tx.actor, 'group.edit', group);
    const uses = await usesOf(tx, group);
    if (uses.length > 0) {
      throw new Conflict(
        `${group.name} is still used by ${uses.join(', ')}. Take it out there first.`,
      );
    }
    await tx.db.groups.delete({ id: group.id });
    await changeDirectory(tx);
    await tx.record({ type: 'group.removed', data: { group } });
  });
}

/** The handover checks the rights, and records one event for all that it changes. */
export function storeHandedOverGroup({ db }: Transaction, group: Group): Promise<void> {
  return db.groups.replace({ id: group.id }, group);
}
