import type { Context } from '../../../core/context.ts';
// What the log keeps of each kind of thing. A field that is not named here never reaches it.

import type { TestDefinition } from '../../../../models/contracts/automation/test-definitions.ts';
import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type {
  AuditAction,
  AuditKind,
  FieldChange,
} from '../../../../models/contracts/feeds/audit.ts';
import type { JobSpec } from '../../../../models/contracts/jobs/jobs.ts';
import type { Group } from '../../../../models/contracts/people/groups.ts';
import type { SshKey } from '../../../../models/contracts/people/keys.ts';
import type {
  Affected,
  Project,
  ReviewDemands,
} from '../../../../models/contracts/people/projects.ts';
import type { Token } from '../../../../models/contracts/people/tokens.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import type { StoredWebhook } from '../../../../models/db/schemas/feeds.ts';
import type { StoredMirror } from '../../../../models/db/schemas/landing.ts';
import { type Fact, factsOf } from '../../../../models/rules/facts.ts';
import { bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { digest } from '../../../access/secrets.ts';

export interface AuditTarget {
  kind: AuditKind;
  key: string | number;
  name: string;
  /** The target's current state. The entry records the difference from the previous entry's. */
  facts?: Fact[];
  /** For an act that has no state to compare. */
  changes?: FieldChange[];
  /** Only those who may see one of these get the entry. */
  projects?: Affected[];
}

export type Note = AuditTarget & { action: AuditAction };

/** Secret fields. The log records only that they changed. */
export function secretsOf(secrets: Record<string, string>): Fact[] {
  return Object.entries(secrets).map(([field, text]) => ({
    field,
    values: text ? [digest(text)] : [],
    isSecret: true,
  }));
}

export function within(project: string): Affected[] {
  return [{ id: project, branches: [] }];
}

function nameOf(principal: string): string {
  return isGroup(principal) ? `${bareId(principal)} (group)` : principal;
}

export function userTarget(user: User): AuditTarget {
  const { id, role, emails, service } = user;
  const facts = factsOf({
    role,
    emails,
    service,
    disabled: user.disabled || null,
    secondFactor: user.hasSecondFactor || null,
    identities: user.identities?.map(
      ({ provider, name, removed }) => `${name} (${provider}${removed ? ', removed there' : ''})`,
    ),
  });
  return { kind: 'user', key: id, name: id, facts };
}

export function tokenTarget({ id, name, user, readOnly, depots, expires }: Token): AuditTarget {
  const facts = factsOf({
    readOnly: readOnly || null,
    depots,
    expires: expires && new Date(expires * 1000).toISOString(),
  });
  return { kind: 'token', key: id, name: `${name} (${user})`, facts };
}

export function keyTarget({ id, name, user, fingerprint }: SshKey): AuditTarget {
  return { kind: 'key', key: id, name: `${name} (${user})`, facts: factsOf({ fingerprint }) };
}

export function groupTarget(group: Group): AuditTarget {
  const { id, name, users, owners, subgroups } = group;
  const mailingList = group.useMailingList ? group.emailAddress : null;
  const facts = factsOf({ name, members: users, owners, subgroups, mailingList });
  return { kind: 'group', key: id, name, facts };
}

function demandsOf(demands: ReviewDemands): object {
  return {
    defaultReviewers: demands.defaultReviewers.map(({ id, required }) =>
      required ? `${nameOf(id)} (${required === true ? 'required' : 'one vote'})` : nameOf(id),
    ),
    retainDefaultReviewers: demands.retainDefaultReviewers || null,
    minimumUpVotes: demands.minimumUpVotes,
    workflow: demands.workflow,
  };
}

export function projectTarget(project: Project): AuditTarget {
  const { id, name, tests, deploy } = project;
  const branches = project.branches.map((branch) => [
    branch.id,
    { paths: branch.paths, moderators: branch.moderators.map(nameOf), ...demandsOf(branch) },
  ]);
  const facts = [
    ...factsOf({
      name,
      private: project.private,
      confirmedPaths: project.confirmedPaths.flat(),
      members: project.members.map(nameOf),
      owners: project.owners.map(nameOf),
      ...demandsOf(project),
      branches: Object.fromEntries(branches),
      'tests.enabled': tests.enabled || null,
      'deploy.enabled': deploy.enabled || null,
    }),
    ...secretsOf({
      'tests.url': tests.url,
      'tests.postBody': tests.postBody,
      'deploy.url': deploy.url,
    }),
  ];
  return { kind: 'project', key: id, name, facts, projects: within(id) };
}

export function depotTarget(depot: DepotInfo): AuditTarget {
  const { name, archived, defaultBranch } = depot;
  const rules = depot.rules?.map(({ branch, owners, resolved, bypass, ...rest }) => [
    branch,
    {
      ...rest,
      owners: owners || null,
      resolved: resolved || null,
      bypass: bypass?.map(nameOf) ?? '(administrators)',
    },
  ]);
  const facts = factsOf({
    rules: Object.fromEntries(rules ?? []),
    tagRules: depot.tagRules?.map(({ tag, movers }) => `${tag}: ${movers.map(nameOf).join(', ')}`),
    readers: depot.readers?.map(nameOf) ?? '(anyone)',
    writers: depot.writers?.map(nameOf) ?? '(every reader)',
    requireLogin: depot.requireLogin || null,
    protectedBranches: depot.protectedBranches ?? defaultBranch,
    archived: archived || null,
  });
  return { kind: 'depot', key: name, name, facts };
}

export function mirrorTarget(mirror: StoredMirror): AuditTarget {
  const { depot, url, username, interval, signIn, hook } = mirror;
  const rewritten = mirror.rewrites
    .filter(({ isSerious }) => isSerious)
    .map(({ branch, from }) => `${branch} (was ${from})`);
  const facts = [
    ...factsOf({ url, username, interval, rewritten }),
    ...secretsOf({ password: signIn ?? '', webhook: hook ?? '' }),
  ];
  return { kind: 'mirror', key: depot, name: depot, facts };
}

export function workflowTarget({ actor }: Context, workflow: Workflow): AuditTarget {
  const { id, name, shared, rules, enforced } = workflow;
  const facts = factsOf({
    name,
    shared,
    owners: workflow.owners.map(nameOf),
    rules,
    enforced,
    exclusions: workflow.exclusions.map(nameOf),
    tests: workflow.tests.map(({ id: test, event, blocks }) => {
      const title = actor.directory.testDefinitions.get(test)?.name ?? `test ${test}`;
      return `${title} (${event}, blocks ${blocks})`;
    }),
  });
  return { kind: 'workflow', key: id, name, facts };
}

export function testTarget(test: TestDefinition): AuditTarget {
  const { id, name, shared, sealed } = test;
  const facts = [
    ...factsOf({
      name,
      shared,
      owners: test.owners.map(nameOf),
      privateAddresses: test.isTrusted || null,
    }),
    ...secretsOf(sealed),
  ];
  return { kind: 'test', key: id, name, facts };
}

export function webhookTarget(webhook: StoredWebhook): AuditTarget {
  const { id, name, owner, events, format, paused, project, sealed } = webhook;
  const facts = [
    ...factsOf({ name, owner, events, format, paused: paused || null }),
    // An entry would otherwise name the private project that the webhook has left.
    ...secretsOf({ project: project ?? '', ...sealed }),
  ];
  return { kind: 'webhook', key: id, name, facts, projects: project ? within(project) : [] };
}

export function factsOfJobSpec({ fields }: JobSpec): Fact[] {
  const byName = fields.map(({ code, name, required, ...rest }) => [
    name,
    { ...rest, required: required || null },
  ]);
  return factsOf(Object.fromEntries(byName));
}
