import type { Directory } from './directory.ts';

/** Fields that only an entry's own page shows. No right, requirement or row of a list reads them. */
const COSMETIC = {
  revision: 0,
  description: '',
  jobview: '',
  emailFlags: null,
  emailAddress: '',
  useMailingList: false,
};

/** Entries are plain data. Fields in another order count as a change, which is the safe mistake. */
function isEqual(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function isSameInSubstance(one: object | undefined, other: object | undefined): boolean {
  return isEqual(one && { ...one, ...COSMETIC }, other && { ...other, ...COSMETIC });
}

/** The keys that were added or removed, or whose values differ. */
function changedKeys<Key, Value>(
  before: ReadonlyMap<Key, Value>,
  after: ReadonlyMap<Key, Value>,
  isSame: (one: Value | undefined, other: Value | undefined) => boolean = isEqual,
): Key[] {
  const keys = new Set([...before.keys(), ...after.keys()]);
  return [...keys].filter((key) => !isSame(before.get(key), after.get(key)));
}

function inJustOne(one: ReadonlySet<string>, other: ReadonlySet<string>): string[] {
  return [...[...one].filter((id) => !other.has(id)), ...[...other].filter((id) => !one.has(id))];
}

const changes = new WeakMap<Directory, WeakMap<Directory, DirectoryChange>>();

/** How two states of the directory differ, and whom that concerns. */
export class DirectoryChange {
  readonly before: Directory;
  readonly after: Directory;
  /** The ids of those that differ in any field. */
  readonly editedGroups: readonly string[];
  readonly editedProjects: readonly string[];
  /** The projects that differ in more than cosmetic fields. */
  readonly alteredProjects: readonly string[];
  readonly removedGroups: readonly string[];
  readonly removedProjects: readonly string[];
  /** The groups that gained or lost members, also through a subgroup, and those members. */
  readonly regrouped = { groups: new Set<string>(), users: new Set<string>() };
  /** Only cosmetic fields differ, if any. */
  readonly isCosmetic: boolean;
  /** The depots whose readers or writers differ. */
  readonly depots: readonly string[];
  /** The users whose role differs, or who were disabled or enabled. */
  readonly accounts: ReadonlySet<string>;

  /** It is worked out once for all subscriptions. */
  static between(before: Directory, after: Directory): DirectoryChange {
    const known = changes.get(after) ?? new WeakMap<Directory, DirectoryChange>();
    const change = known.get(before) ?? new DirectoryChange(before, after);
    changes.set(after, known.set(before, change));
    return change;
  }

  private constructor(before: Directory, after: Directory) {
    this.before = before;
    this.after = after;
    this.editedGroups = changedKeys(before.groups, after.groups);
    this.editedProjects = changedKeys(before.projects, after.projects);
    this.alteredProjects = this.editedProjects.filter(
      (id) => !isSameInSubstance(before.projects.get(id), after.projects.get(id)),
    );
    this.removedGroups = this.editedGroups.filter((id) => !after.groups.has(id));
    this.removedProjects = this.editedProjects.filter(
      (id) =>
        before.projects.get(id)?.deleted === false && after.projects.get(id)?.deleted !== false,
    );
    this.depots = changedKeys(before.depots, after.depots, (one, other) =>
      (['readers', 'writers', 'requireLogin'] as const).every((field) =>
        isEqual(one?.[field], other?.[field]),
      ),
    );
    this.accounts = new Set([
      ...[...before.administrators, ...after.administrators].filter(
        (user) => before.roleOf(user) !== after.roleOf(user),
      ),
      ...inJustOne(before.disabled, after.disabled),
    ]);

    const altersGroups = this.editedGroups.some(
      (id) => !isSameInSubstance(before.groups.get(id), after.groups.get(id)),
    );
    if (altersGroups) this.#findRegrouped();
    this.isCosmetic =
      !altersGroups &&
      before.onlyPerson === after.onlyPerson &&
      this.accounts.size === 0 &&
      [
        this.alteredProjects,
        this.depots,
        changedKeys(before.workflows, after.workflows, isSameInSubstance),
        changedKeys(before.testDefinitions, after.testDefinitions, isSameInSubstance),
        changedKeys(before.branchRules, after.branchRules),
        inJustOne(before.serviceAccounts, after.serviceAccounts),
      ].every((changed) => changed.length === 0);
  }

  #findRegrouped(): void {
    for (const id of new Set([...this.before.groups.keys(), ...this.after.groups.keys()])) {
      for (const user of inJustOne(this.before.membersOf(id), this.after.membersOf(id))) {
        this.regrouped.groups.add(id);
        this.regrouped.users.add(user);
      }
    }
  }
}
