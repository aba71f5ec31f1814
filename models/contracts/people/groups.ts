import { z } from 'zod';
import {
  blankable,
  type CallTable,
  ExpectedRevision,
  Flag,
  Id,
  Label,
  listOf,
  MultilineText,
  Nothing,
} from '../primitives.ts';
import { Names } from './principals.ts';

export const Group = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  users: z.array(z.string()),
  /** They manage the group, and are members only if they are listed as such too. */
  owners: z.array(z.string()),
  subgroups: z.array(z.string()),
  /** Whether the group hears of its members' new reviews and commits. */
  emailFlags: z.object({ reviews: z.boolean(), commits: z.boolean() }),
  useMailingList: z.boolean(),
  emailAddress: z.string(),
  /** When it becomes a reviewer, so does its next member. */
  assignsInTurn: z.boolean().optional(),
  revision: z.int(),
});
export type Group = z.infer<typeof Group>;

export const GroupView = Group.extend({
  /** With the members of its subgroups. */
  memberCount: z.int(),
  isMember: z.boolean(),
  /** A member or an owner. */
  isInGroup: z.boolean(),
  canEdit: z.boolean(),
  canRename: z.boolean(),
});
export type GroupView = z.infer<typeof GroupView>;

export const GroupEdit = z.object({
  name: Label.normalize('NFC').optional(),
  description: MultilineText.optional(),
  users: Names.optional(),
  owners: Names.optional(),
  subgroups: Names.optional(),
  emailFlags: z.object({ reviews: Flag.optional(), commits: Flag.optional() }).optional(),
  useMailingList: Flag.optional(),
  emailAddress: z.string().trim().max(254).optional(),
  assignsInTurn: Flag.optional(),
  revision: ExpectedRevision,
});
export type GroupEdit = z.infer<typeof GroupEdit>;

export const NewGroup = GroupEdit.extend({
  name: Label.normalize('NFC'),
  /** Made from the name, unless given. */
  id: blankable(Label),
});
export type NewGroup = z.infer<typeof NewGroup>;

export const GroupFilter = z.object({
  ids: listOf(z.string()).optional(),
  keywords: blankable(z.string().max(200)),
  after: blankable(z.string()),
  max: blankable(Id),
});
export type GroupFilter = z.infer<typeof GroupFilter>;

const GroupParams = z.object({ id: z.string() });
const Groups = z.object({ groups: z.array(GroupView) });

export const groupCalls = {
  'GET /groups': {
    summary: 'List groups, by id',
    /** `expand` lists the members of subgroups among the `users`. */
    query: GroupFilter.extend({ expand: blankable(Flag) }),
    reply: Groups.extend({ lastSeen: z.string().nullable() }),
  },
  'GET /groups/:id': { summary: 'Get a group', params: GroupParams, reply: Groups },
  'POST /groups': { summary: 'Create a group', body: NewGroup, reply: Groups },
  'PATCH /groups/:id': {
    summary: 'Change a group',
    params: GroupParams,
    body: GroupEdit,
    reply: Groups,
  },
  'DELETE /groups/:id': {
    summary: 'Delete a group that nothing uses',
    params: GroupParams,
    reply: Nothing,
  },
} satisfies CallTable;
