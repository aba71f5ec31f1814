import type { Group, GroupFilter, GroupView } from '../../../../models/contracts/people/groups.ts';
import { bareId } from '../../../../models/rules/people/principals.ts';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';

export function loadGroup({ actor }: Context, id: string): Group {
  authorize(actor, 'site.view');
  const group = actor.directory.groups.get(bareId(id).normalize('NFC').toLowerCase());
  if (!group) throw new NotFound(`There is no group ${bareId(id)}.`);
  return group;
}

/** In the order of their ids. */
export function listGroups(
  { actor }: Context,
  { ids, keywords, after, max }: GroupFilter = {},
): Group[] {
  authorize(actor, 'site.view');
  const wanted = ids?.map(bareId);
  return [...actor.directory.groups.values()]
    .filter(({ id }) => (wanted?.includes(id) ?? true) && (after === undefined || id > after))
    .filter(({ id, name, description }) => hasAllWords([id, name, description], keywords))
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .slice(0, max);
}

export function presentGroup({ actor, app }: Context, group: Group): GroupView {
  const { directory } = actor;
  const members = directory.membersOf(group.id);
  const isMember = actor.id !== null && members.has(actor.id);
  const canEdit = can(actor, 'group.edit', group);
  return {
    ...group,
    emailAddress: can(actor, 'user.seeAddresses') ? group.emailAddress : '',
    memberCount: members.size,
    isMember,
    isInGroup: isMember || directory.includes(group.owners, actor.id),
    canEdit,
    canRename: canEdit && can(actor, 'group.rename', app.settings),
  };
}
