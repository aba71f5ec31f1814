import type { TestDefinition } from '../../contracts/automation/test-definitions.ts';
import type { Workflow } from '../../contracts/automation/workflows.ts';
import type { Group } from '../../contracts/people/groups.ts';
import type { Project } from '../../contracts/people/projects.ts';
import type { Role, User } from '../../contracts/people/users.ts';
import type { BranchRule } from '../../contracts/repositories/branch-rules.ts';
import type { DepotInfo } from '../../contracts/repositories/depots.ts';
import { bareId, isGroup } from './principals.ts';

export type DepotAccess = Pick<DepotInfo, 'name' | 'readers' | 'writers' | 'requireLogin'>;

export interface DirectoryContent {
  groups: readonly Group[];
  projects: readonly Project[];
  /** Only those that have readers or writers of their own, or are closed to visitors. */
  depots: readonly DepotAccess[];
  workflows: readonly Workflow[];
  testDefinitions: readonly TestDefinition[];
  /** Only those that have branch rules. */
  ruledDepots: readonly Pick<DepotInfo, 'name' | 'rules'>[];
  /** Only those that are disabled, or are not a plain user's. */
  accounts: readonly Pick<User, 'id' | 'role' | 'disabled' | 'service'>[];
  /** Set while one person alone has an account. */
  onlyPerson: string | null;
}

function byId<Item extends { id: unknown }>(items: readonly Item[] = []): Map<Item['id'], Item> {
  return new Map(items.map((item) => [item.id, item]));
}

/**
 * An immutable snapshot of groups, projects, workflows and access, so that rules can be
 * synchronous.
 */
export class Directory {
  static readonly EMPTY = new Directory({});

  readonly revision: string;
  readonly groups: ReadonlyMap<string, Group>;
  /** With the deleted ones. */
  readonly projects: ReadonlyMap<string, Project>;
  readonly depots: ReadonlyMap<string, DepotAccess>;
  readonly workflows: ReadonlyMap<number, Workflow>;
  readonly testDefinitions: ReadonlyMap<number, TestDefinition>;
  readonly branchRules: ReadonlyMap<string, readonly BranchRule[]>;
  readonly disabled: ReadonlySet<string>;
  readonly serviceAccounts: ReadonlySet<string>;
  readonly onlyPerson: string | null;
  readonly #roles: ReadonlyMap<string, Role>;
  readonly #members = new Map<string, ReadonlySet<string>>();

  constructor(content: Partial<DirectoryContent>, revision = '') {
    this.revision = revision;
    this.groups = byId(content.groups);
    this.projects = byId(content.projects);
    this.depots = new Map(content.depots?.map((depot) => [depot.name, depot]));
    this.workflows = byId(content.workflows);
    this.testDefinitions = byId(content.testDefinitions);
    this.branchRules = new Map(content.ruledDepots?.map(({ name, rules = [] }) => [name, rules]));
    this.onlyPerson = content.onlyPerson ?? null;
    const { accounts = [] } = content;
    this.serviceAccounts = new Set(accounts.filter(({ service }) => service).map(({ id }) => id));
    this.disabled = new Set(accounts.filter(({ disabled }) => disabled).map(({ id }) => id));
    this.#roles = new Map(accounts.map(({ id, role }) => [id, role]));
  }

  roleOf(user: string): Role {
    return this.#roles.get(user) ?? 'user';
  }

  /** Super users included. */
  get administrators(): string[] {
    return [...this.#roles.keys()].filter((user) => this.roleOf(user) !== 'user');
  }

  get liveProjects(): Project[] {
    return [...this.projects.values()].filter(({ deleted }) => !deleted);
  }

  /** The ids of these groups, and of those under them at any depth. */
  withSubgroups(groups: readonly string[]): Set<string> {
    const found = new Set(groups);
    // A set's iterator also visits what is added on the way.
    for (const id of found) {
      for (const subgroup of this.groups.get(id)?.subgroups ?? []) found.add(subgroup);
    }
    return found;
  }

  membersOf(group: string): ReadonlySet<string> {
    let members = this.#members.get(group);
    if (!members) {
      const groups = [...this.withSubgroups([group])];
      members = new Set(groups.flatMap((id) => this.groups.get(id)?.users ?? []));
      if (this.groups.has(group)) this.#members.set(group, members);
    }
    return members;
  }

  groupsOf(user: string): string[] {
    return [...this.groups.keys()].filter((group) => this.membersOf(group).has(user));
  }

  /** Whether a user is one of these principals, or in one. */
  includes(principals: readonly string[], user: string | null): boolean {
    if (user === null) return false;
    return principals.some((id) =>
      isGroup(id) ? this.membersOf(bareId(id)).has(user) : id === user,
    );
  }

  /** The users that these principals stand for. */
  expand(principals: readonly string[]): Set<string> {
    return new Set(
      principals.flatMap((id) => (isGroup(id) ? [...this.membersOf(bareId(id))] : [id])),
    );
  }
}
