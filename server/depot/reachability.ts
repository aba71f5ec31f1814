/** Which objects (commits, folders, contents, tags) are reachable in a depot's history. */
export interface Reachability {
  /** The ids that the depot has, each with whether it is a commit. */
  stored(ids: readonly string[]): Promise<Map<string, { isCommit: boolean }>>;
  /** Some commits that hold a content, from recent comparisons. It runs no Git command. */
  knownHolders(content: string): string[];
  /** The ids that were never reachable from a branch or a tag. */
  unpublished(ids: readonly string[]): Promise<string[]>;
  /** The unpublished ids that are not reachable from `commits`. */
  outside(commits: readonly string[], ids: readonly string[]): Promise<string[]>;
  /** Whether a version or a pending change was ever erased. Its objects are still stored. */
  hasErasedWork(): boolean;
}

/** Keeps hidden work out of an exchange with a version-control client. */
export interface Guard {
  /** The ids of objects that are hidden from the client, or do not exist. */
  unseen(ids: readonly string[]): Promise<Set<string>>;
  /**
   * Tells which versions and candidates to hide from the client, by the last part of their names.
   * Call it after Git has listed them.
   */
  hiddenVersions(): Promise<(review: number, name: string) => boolean>;
  /** Called before the client is denied something that it asked for by name or id. It may throw. */
  beforeDenial(): void;
}
