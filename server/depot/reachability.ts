/** Which objects (commits, folders, contents, tags) a depot's history leads to. */
export interface Reachability {
  /** Those of these that the depot has, each with whether it is a commit. */
  stored(ids: readonly string[]): Promise<Map<string, { isCommit: boolean }>>;
  /** Some commits that hold a content, from the comparisons that were made lately. It runs nothing. */
  knownHolders(content: string): string[];
  /** Those of these that no branch or tag leads to, and none ever did. */
  unpublished(ids: readonly string[]): Promise<string[]>;
  /** Those of these unpublished objects that none of the commits leads to. */
  outside(commits: readonly string[], ids: readonly string[]): Promise<string[]>;
  /** Whether a version or a pending change was ever erased. Its objects are still stored. */
  hasErasedWork(): boolean;
}

/** Keeps hidden work out of an exchange with a version-control client. */
export interface Guard {
  /** Those of these objects that the client may not have, or that do not exist. */
  unseen(ids: readonly string[]): Promise<Set<string>>;
  /** Tells which versions the client is not told of. Call it after they were listed. */
  hiddenVersions(): Promise<(review: number, version: number) => boolean>;
  /** Called before the client is denied something that it asked for by name or id. It may throw. */
  beforeDenial(): void;
}
