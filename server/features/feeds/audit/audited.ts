import type { EventData, EventType } from '../../../../models/contracts/events.ts';
import type { AuditAction } from '../../../../models/contracts/feeds/audit.ts';
import { loadSpecBefore } from '../../../../models/db/job-spec.ts';
import { HOUR } from '../../../../models/rules/durations.ts';
import { changesBetween, type Fact, factsOf } from '../../../../models/rules/facts.ts';
import { scopeOfWall } from '../../../../models/rules/feeds/wall.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import {
  type AuditTarget,
  depotTarget,
  factsOfJobSpec,
  groupTarget,
  keyTarget,
  mirrorTarget,
  type Note,
  projectTarget,
  secretsOf,
  testTarget,
  tokenTarget,
  userTarget,
  webhookTarget,
  within,
  workflowTarget,
} from './targets.ts';

export type Auditor<Type extends EventType> = (
  data: EventData<Type>,
  tx: Transaction,
) => Note[] | Promise<Note[]>;

function noting(action: AuditAction): (...targets: AuditTarget[]) => Note[] {
  return (...targets) => targets.map((target) => ({ ...target, action }));
}

const added = noting('added');
const changed = noting('changed');
const removed = noting('removed');
const revoked = noting('revoked');

const SETTINGS = { kind: 'settings', key: '', name: '' } as const;

function invitationTarget({ invitation }: EventData<'invitation.added'>): AuditTarget {
  const { id, email, role, account = null } = invitation;
  return { kind: 'invitation', key: id, name: email, facts: factsOf({ role, account }) };
}

function linkTarget({ link: { id, name, wall } }: EventData<'displayLink.added'>): AuditTarget {
  const scope = scopeOfWall(wall);
  const projects = scope.kind === 'project' ? within(scope.id) : [];
  return { kind: 'displayLink', key: id, name, facts: factsOf({ wall }), projects };
}

/** Loads the definitions, since their events leave out the details of the call. */
async function testsAmong({ db }: Transaction, ids: number[]): Promise<AuditTarget[]> {
  return (await db.testDefinitions.find({ id: { $in: ids } })).map(testTarget);
}

/** Loads the webhook, since its events leave out its address, headers and secret. */
function noteWebhook(
  action: AuditAction,
): (data: EventData<'webhook.updated'>, tx: Transaction) => Promise<Note[]> {
  return async ({ webhook: { id } }, { db }) =>
    noting(action)(...(await db.webhooks.find({ id })).map(webhookTarget));
}

/** Loads the mirror, since its events leave out its secrets. */
function noteMirror(
  action: AuditAction,
): (data: EventData<'mirror.updated'>, tx: Transaction) => Promise<Note[]> {
  return async ({ mirror: { depot } }, { db }) =>
    noting(action)(...(await db.mirrors.find({ depot })).map(mirrorTarget));
}

function noteBrokenLock({ lock }: EventData<'lock.removed'>, { actor }: Transaction): Note[] {
  const { id, depot, path, user } = lock;
  if (user === actor.id) return [];
  return revoked({
    kind: 'lock',
    key: id,
    name: `${path} (${depot})`,
    facts: factsOf({ holder: user }),
  });
}

async function noteJobSpec(
  { spec }: EventData<'jobspec.updated'>,
  tx: Transaction,
): Promise<Note[]> {
  const earlier = await loadSpecBefore(tx, spec);
  const changes = changesBetween(factsOfJobSpec(earlier), factsOfJobSpec(spec));
  return changed({ kind: 'jobSpec', key: '', name: '', changes });
}

async function noteHandover(
  data: EventData<'duties.handedOver'>,
  tx: Transaction,
): Promise<Note[]> {
  const { from, to, projects, groups, workflows, tests } = data;
  const changes = changesBetween([], factsOf({ to }));
  return [
    { kind: 'user', key: from, name: from, action: 'handedOver', changes },
    ...changed(
      ...(await tx.db.projects.find({ id: { $in: projects } })).map(projectTarget),
      ...(await tx.db.groups.find({ id: { $in: groups } })).map(groupTarget),
      ...(await tx.db.workflows.find({ id: { $in: workflows } })).map((one) =>
        workflowTarget(tx, one),
      ),
      ...(await testsAmong(tx, tests)),
    ),
  ];
}

async function noteRedaction(data: EventData<'comment.updated'>, tx: Transaction): Promise<Note[]> {
  if (data.cause !== 'redacted') return [];
  const { id, user, topic, context } = data.comment;
  const shelf = context.review ? null : await tx.db.changes.findOne({ id: context.change });
  const review = await tx.db.reviews.findOne({ id: context.review ?? shelf?.review ?? 0 });
  const facts = factsOf({ author: user, topic });
  const projects = review?.projects;
  return [{ kind: 'comment', key: id, name: `${id}`, action: 'redacted', facts, projects }];
}

/** A script with an old password would fill the log, so an address is noted once an hour. */
async function noteFailedSignIn(
  { user, address }: EventData<'signIn.failed'>,
  { db }: Transaction,
): Promise<Note[]> {
  const note = { kind: 'user', key: user, action: 'refused' } as const;
  const isNoted = await db.audit.count({
    ...note,
    'changes.after': address,
    time: { $gt: now() - HOUR },
  });
  return isNoted
    ? []
    : [{ ...note, name: user, changes: changesBetween([], factsOf({ address })) }];
}

/** Every event that the audit log keeps. To have it keep another, add a line here. */
export const AUDITED: { [Type in EventType]?: Auditor<Type> } = {
  'user.added': ({ user }) => added(userTarget(user)),
  'serviceaccount.added': ({ user }) => added(userTarget(user)),
  'user.updated': ({ user }) => changed(userTarget(user)),
  'password.changed': ({ user }) => {
    const changes = changesBetween([], secretsOf({ password: 'new' }));
    return changed({ kind: 'user', key: user, name: user, changes });
  },
  'signIn.failed': noteFailedSignIn,
  'recoveryCodes.renewed': ({ user }) => {
    const changes = changesBetween([], secretsOf({ recoveryCodes: 'new' }));
    return changed({ kind: 'user', key: user, name: user, changes });
  },
  'recoveryCode.used': ({ user, left }) => {
    const count = (recoveryCodesLeft: number): Fact[] => factsOf({ recoveryCodesLeft });
    const changes = changesBetween(count(left + 1), count(left));
    return changed({ kind: 'user', key: user, name: user, changes });
  },
  'duties.handedOver': noteHandover,
  'token.added': ({ token }) => added(tokenTarget(token)),
  'key.added': ({ key }) => added(keyTarget(key)),
  'key.removed': ({ key }) => revoked(keyTarget(key)),
  'token.removed': ({ token }) => revoked(tokenTarget(token)),
  'invitation.added': (data) => added(invitationTarget(data)),
  'invitation.removed': (data) => revoked(invitationTarget(data)),
  'displayLink.added': (data) => added(linkTarget(data)),
  'displayLink.removed': (data) => revoked(linkTarget(data)),

  'group.added': ({ group }) => added(groupTarget(group)),
  'group.updated': ({ group }) => changed(groupTarget(group)),
  'group.removed': ({ group }) => removed(groupTarget(group)),
  'project.added': ({ project }) => added(projectTarget(project)),
  'project.updated': ({ project }) => changed(projectTarget(project)),
  'project.removed': ({ project }) => removed(projectTarget(project)),
  'depot.added': ({ depot }) => added(depotTarget(depot)),
  'depot.updated': ({ depot }) => changed(depotTarget(depot)),
  'depot.removed': ({ depot }) => removed(depotTarget(depot)),
  'import.started': ({ depot, url }) => {
    const changes = changesBetween([], factsOf({ importedFrom: url }));
    return changed({ kind: 'depot', key: depot, name: depot, changes });
  },
  'mirror.added': noteMirror('added'),
  'mirror.updated': noteMirror('changed'),
  'mirror.removed': ({ mirror: { depot } }) => removed({ kind: 'mirror', key: depot, name: depot }),
  'lock.removed': noteBrokenLock,

  'workflow.added': ({ workflow }, tx) => added(workflowTarget(tx, workflow)),
  'workflow.updated': ({ workflow }, tx) => changed(workflowTarget(tx, workflow)),
  'workflow.removed': ({ workflow }, tx) => removed(workflowTarget(tx, workflow)),
  'testdefinition.added': async ({ testdefinition: { id } }, tx) =>
    added(...(await testsAmong(tx, [id]))),
  'testdefinition.updated': async ({ testdefinition: { id } }, tx) =>
    changed(...(await testsAmong(tx, [id]))),
  'testdefinition.removed': ({ testdefinition: { id, name } }) =>
    removed({ kind: 'test', key: id, name }),
  'webhook.added': noteWebhook('added'),
  'webhook.updated': noteWebhook('changed'),
  'webhook.rekeyed': noteWebhook('changed'),
  'webhook.removed': ({ webhook: { id, name, project } }) =>
    removed({ kind: 'webhook', key: id, name, projects: project ? within(project) : [] }),
  'jobspec.updated': noteJobSpec,
  'settings.updated': ({ changes }) => changed({ ...SETTINGS, changes }),
  'settings.reloaded': ({ changes }) => [{ ...SETTINGS, action: 'reloaded', changes }],

  'project.released': ({ project: id, review, count }, { actor }) => {
    const name = actor.directory.projects.get(id)?.name ?? id;
    const changes = changesBetween([], factsOf(review === null ? { reviews: count } : { review }));
    return [{ kind: 'project', key: id, name, action: 'released', changes, projects: within(id) }];
  },
  'rules.bypassed': ({ depot, ...bypass }) => {
    const changes = changesBetween([], factsOf(bypass));
    return [{ kind: 'depot', key: depot, name: depot, action: 'bypassed', changes }];
  },
  'review.updated': ({ review: { id, projects, branch, commitStatus }, cause }) => {
    if (cause.kind === 'committed' && commitStatus?.bypass) {
      const changes = changesBetween([], factsOf({ branch, reason: commitStatus.bypass }));
      return [{ kind: 'review', key: id, name: `${id}`, action: 'bypassed', changes, projects }];
    }
    if (cause.kind !== 'objectionDismissed') return [];
    const changes = changesBetween(
      factsOf({ objection: cause.user }),
      factsOf({ reason: cause.reason }),
    );
    return changed({ kind: 'review', key: id, name: `${id}`, changes, projects });
  },
  'review.removed': ({ id, projects }) => [
    { kind: 'review', key: id, name: `${id}`, action: 'obliterated', projects },
  ],
  'comment.updated': noteRedaction,
};
