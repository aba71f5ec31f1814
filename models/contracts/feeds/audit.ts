import { z } from 'zod';
import { AUDIT_KINDS } from '../constants.ts';
import { Group } from '../people/groups.ts';
import { Affected, Project } from '../people/projects.ts';
import { User } from '../people/users.ts';
import { blankable, type CallTable, event, Label, Paging, Time } from '../primitives.ts';

/** What an entry is about. */
export const AuditKind = z.enum(AUDIT_KINDS);
export type AuditKind = z.infer<typeof AuditKind>;

export const AuditAction = z.enum([
  'added',
  'changed',
  'removed',
  'revoked',
  'reloaded',
  'handedOver',
  'released',
  'obliterated',
  'redacted',
  'bypassed',
  'refused',
]);
export type AuditAction = z.infer<typeof AuditAction>;

/** For a list, only the removed and added items. For a secret, only that it changed. */
export const FieldChange = z.object({
  field: z.string(),
  before: z.array(z.string()),
  after: z.array(z.string()),
  isSecret: z.boolean(),
});
export type FieldChange = z.infer<typeof FieldChange>;

export const AuditEntry = z.object({
  id: z.int(),
  time: Time,
  /** Null for the command line, and the server itself. */
  user: z.string().nullable(),
  kind: AuditKind,
  action: AuditAction,
  name: z.string(),
  changes: z.array(FieldChange),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

const ids = z.array(z.int());
const NamedLink = z.object({ id: z.int(), wall: z.string(), name: z.string() });

/** The events that nothing but the audit log follows yet, and its own. */
export const auditEvents = [
  event('user.added', { user: User }),
  event('password.changed', { user: z.string() }),
  event('signIn.failed', { user: z.string(), address: z.string() }),
  event('group.added', { group: Group }),
  event('group.updated', { group: Group }),
  event('group.removed', { group: Group }),
  event('project.removed', { project: Project }),
  event('displayLink.added', { link: NamedLink }),
  event('displayLink.removed', { link: NamedLink }),
  event('duties.handedOver', {
    from: z.string(),
    to: z.string(),
    projects: z.array(z.string()),
    groups: z.array(z.string()),
    workflows: ids,
    tests: ids,
  }),
  event('audit.added', { id: z.int(), projects: z.array(Affected) }),
] as const;

export const auditLiveEvents = [event('audit.added', { id: z.int() })] as const;

export const AuditQuery = Paging.extend({
  kind: blankable(AuditKind),
  user: blankable(z.string()),
  /** Part of the name of what was changed. */
  name: blankable(Label),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

export const auditCalls = {
  'GET /audit': {
    summary: 'List the audit log, newest first',
    query: AuditQuery,
    reply: z.object({ entries: z.array(AuditEntry), lastSeen: z.int().nullable() }),
  },
} satisfies CallTable;
