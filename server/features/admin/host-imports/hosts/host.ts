// What an import needs to know of a host, whichever kind it is.

export interface Person {
  /** The host's permanent id. */
  id: number;
  login: string;
}

export interface Profile {
  fullName: string | null;
  email: string | null;
}

export interface Pull {
  number: number;
  title: string;
  body: string;
  author: Person | null;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  labels: string[];
  /** Who has been asked, and has not answered. */
  reviewers: Person[];
  branch: string;
  /** A commit of that branch, at or after where the pull request forked from it. */
  base: string;
  head: string;
  /** Null if it comes from a fork. */
  sourceBranch: string | null;
  /** The `owner/name` of the fork that it comes from, if that still exists. */
  fork: string | null;
  merge: { commit: string | null; by: Person | null } | null;
  created: number;
  closed: number | null;
  /** As the host wrote it. */
  updated: string;
}

export interface LinePlace {
  commit: string;
  path: string;
  side: 'left' | 'right';
  /** Null for the whole file. */
  line: number | null;
  startLine: number | null;
  /** The diff up to that line. */
  hunk: string;
}

export interface Remark {
  /** Unique within the repository. */
  key: string;
  author: Person | null;
  body: string;
  time: number;
  place?: LinePlace;
  /** The key of its thread's first remark. */
  answers?: string;
  isResolved?: boolean;
}

export interface Verdict {
  author: Person;
  /** Null if it was dismissed, or its author has no say in the repository. */
  value: 1 | -1 | null;
  commit: string;
  time: number;
}

export interface Discussion {
  remarks: Remark[];
  verdicts: Verdict[];
  omissions: string[];
}

export interface Host {
  /** Refuses a wrong token or an unknown repository. */
  check(): Promise<void>;
  /** Oldest first. A page past the last is empty. */
  pulls(page: number): Promise<Pull[]>;
  discussion(pull: Pull): Promise<Discussion>;
  profile(person: Person): Promise<Profile>;
}
