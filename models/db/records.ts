// What is stored but never sent to anyone. Entities that are sent live in the contracts.
import type { Binary } from 'mongodb';
import type { Attachment } from '../contracts/comments/attachments.ts';
import type { EditedFile, SaveAction, Saved, SharedEdit } from '../contracts/editing/edits.ts';
import type { FixChoice } from '../contracts/jobs/jobs.ts';
import type { Affected, Project } from '../contracts/people/projects.ts';
import type { Token } from '../contracts/people/tokens.ts';
import type { Change } from '../contracts/repositories/changes.ts';
import type { Present } from '../contracts/reviews/presence.ts';
import type { Preferences } from '../contracts/reviews/reading.ts';
import type { Review } from '../contracts/reviews/reviews.ts';
import type { NewVersion } from '../rules/reviews/reviews.ts';

/** The one document that describes this installation. */
export interface Installation {
  /** Also written into the data folder, so that a folder and a database cannot be mixed up. */
  id: string;
  /** Guards the set-up page. Null once there is an administrator. */
  setupToken: string | null;
  requireLogin: boolean;
  /** Rises with each change to rows that processes remember, such as accounts and tokens. */
  accountsRevision: number;
  /** Changes with each change to a group, a project or a depot's access, after the first. */
  directoryRevision?: string;
  /** There once an administrator has chosen or reloaded settings. */
  settings?: SharedSettings;
}

/** What the processes of one installation must agree on. */
export interface SharedSettings {
  /** Grows with each choice and each reload. */
  revision: number;
  /** Grows when every process is to read `waggle.json` again. */
  reloads: number;
  /** The value of `mail.smtp_url` is encrypted, since it holds the password. */
  chosen: { key: string; value: unknown }[];
}

export interface PasswordRecord {
  /** The user's id. */
  id: string;
  hash: string;
}

/** It counts only while its user `hasSecondFactor`. Until then it waits for a first code. */
export interface SecondFactorRecord {
  /** The user's id. */
  id: string;
  sealedKey: string;
  /** The time step of the last code that was taken, so that none is taken twice. */
  lastStep: number;
  /** Hashes of those not yet used. */
  recoveryCodes: string[];
  /** Wrong codes since the last right one, and when the last was tried. */
  failures: number;
  lastTry: number;
}

export interface SessionRecord {
  /** A hash of the cookie. */
  id: string;
  user: string;
  csrf: string;
  /** The hash of the token it was started with, if any. It ends with that token. */
  token: string | null;
  expires: Date;
}

export interface TokenRecord extends Token {
  hash: string;
}

export interface PreferencesRecord {
  /** The user's id. */
  id: string;
  /** Only what they chose, so that the rest follows the defaults. */
  chosen: Partial<Preferences>;
}

export interface AttachmentRecord extends Attachment {
  /** Who uploaded it. Null once it is only waiting to be deleted. */
  user: string | null;
  /** The comment that has it, or had it before an edit. */
  comment: number | null;
  /** Since when no comment has it. Null while one does. */
  looseSince: number | null;
}

/** The outcome of a request that came with an `Idempotency-Key`. */
export interface RequestRecord {
  id: string;
  /** A hash of the request, to notice a key that is used for two different ones. */
  fingerprint: string;
  result: unknown;
  at: Date;
}

/** One window in one room. `_id` is `<room> <socket>`, so that even a deletion names its room. */
export interface PresenceRecord extends Present {
  _id: string;
  room: string;
  changed: Date;
  expires: Date;
}

/** The people whom one process serves an edit to. A dead process's seats lapse at `until`. */
export interface Seats {
  process: string;
  users: string[];
  until: Date;
}

/** A file of an edit, and what the edit stood on while it had the file. */
export interface FileAtBase extends Pick<SharedEdit, 'base' | 'version'> {
  file: EditedFile;
}

export interface EditRecord extends SharedEdit {
  takenOut: FileAtBase[];
  /** The private projects that hold it for its own files, beside those that hold its review. */
  holds?: Affected[];
  seats: Seats[];
  /** Every name that its document has had a text under. None is used twice. */
  keys: string[];
}

/** A piece of a Yjs document. The pieces can be applied in any order, and twice. */
export interface DocumentUpdate {
  id: string;
  document: string;
  /** Stored as bytes, which the driver gives back wrapped. */
  update: Buffer | Binary;
  /** It only replaces earlier pieces, so no process needs to hear of it. */
  compacted: boolean;
  /** The process that had it from a peer, and so need not be told of it. */
  typedIn?: string;
}

/** The cursors that one process has in one document. `_id` is `<document> <process>`. */
export interface CursorsRecord {
  _id: string;
  document: string;
  process: string;
  cursors: [client: number, state: string][];
  expires: Date;
}

/** The change at which someone last asked for a file: the base of their next `PUT` of it. */
export interface FileRead {
  user: string;
  depotFile: string;
  change: number;
  at: Date;
}

export interface Counter {
  id: string;
  value: number;
}

export interface Lease {
  id: string;
  holder: string;
  until: Date;
}

/** How often something has happened in the minute that ends at `until`. */
export interface Tally {
  id: string;
  count: number;
  until: Date;
}

/** What else happens when a review reaches its branch. */
export interface Landing {
  approves: boolean;
  fixes: FixChoice;
  /** Its changes leave the list of pending ones. */
  cleanup: boolean;
}

export interface TaskPayloads {
  /** `signIn` is encrypted. */
  'depot.import': { depot: string; source: string; signIn: string | null };
  'mirror.fetch': { depot: string };
  /** Acts on the review keywords in the descriptions of submitted changes. */
  'review.keywords': { changes: number[] };
  /** Looks for conflicts between a branch and its open reviews. */
  'branch.check': { depot: string; branch: string };
  /** Links the jobs that the descriptions of submitted changes name. */
  'jobs.fix': { changes: number[] };
  /** Makes the existing work under a private project's paths private. Its calls are left out. */
  'project.hold': { project: Project };
  'review.commit': { review: number; version: number; message: string; landing: Landing };
}

export type TaskType = keyof TaskPayloads;

export interface Task<Type extends TaskType = TaskType> {
  id: string;
  type: Type;
  payload: TaskPayloads[Type];
  /** The user it runs as. */
  actor: string | null;
  /** When it may next be taken. A worker keeps pushing this back while it runs the task. */
  due: Date;
  attempts: number;
  /** When the attempt that is under way began. */
  taken?: Date;
  /** Why the last attempt failed. */
  reason?: string;
}

export interface FailedTask extends Pick<Task, 'id' | 'type' | 'actor' | 'attempts'> {
  /** Null if it cannot be tried again. */
  payload: Task['payload'] | null;
  review: number | null;
  reason: string;
  failed: Date;
}

/** A name in a depot that points at a commit. */
export type Pointer =
  | { kind: 'branch' | 'tag'; name: string }
  | { kind: 'version'; review: number; version: number }
  | { kind: 'shelf'; change: number }
  /** Keeps what nothing else leads to, such as a tag's earlier target. */
  | { kind: 'dropped'; commit: string }
  /** Keeps the commits that a rewrite took off a branch, and tells them from new work. */
  | { kind: 'formerHead'; branch: string; commit: string };

/** Null means that the pointer does not exist. */
export interface PointerMove {
  pointer: Pointer;
  from: string | null;
  to: string | null;
}

export interface BranchHead {
  branch: string;
  commit: string;
}

/** What the database must learn once pointers have moved. */
export interface Outcomes {
  /** The commits of `heads` that none of `known` leads to have reached a branch. */
  submitted: { heads: BranchHead[]; known: string[] };
  shelved: { change: Change };
  reviewAdded: { review: Review };
  versionAdded: {
    review: number;
    version: NewVersion;
    description: string | null;
    /** Its change, if that was shelved together with the reviews below it in a stack. */
    narrowed: Change | null;
    /** Where the review is for another branch from this version on. */
    target?: Pick<Review, 'branch'>;
  };
  reviewCommitted: { review: number; version: Omit<NewVersion, 'change'> } & Landing;
  reviewStacked: { review: number } & Pick<Review, 'stack' | 'parent'>;
  reviewRemoved: { review: number; shelves: number[] };
  /** `edits` is how often each comment had been edited when its suggestion was taken. */
  suggestionsApplied: { comments: { id: number; edits: number }[]; version: number };
  /** A submitted commit has no change number yet. */
  editSaved: {
    edit: string;
    action: SaveAction;
    snapshot: string;
    commit: string;
    saved: Partial<Saved>;
  };
}

export type OutcomeKind = keyof Outcomes;
export type Outcome<Kinds extends OutcomeKind = OutcomeKind> = {
  [Kind in Kinds]: { kind: Kind; data: Outcomes[Kind] };
}[Kinds];

/** A write to a depot that has begun. It is stored so that a crash cannot leave it half done. */
export interface Intent {
  id: string;
  depot: string;
  actor: string | null;
  moves: PointerMove[];
  outcomes: Outcome[];
  /** How many of the outcomes are recorded. */
  closed: number;
  /** What to answer if the request behind it is retried. */
  request: { key: string; fingerprint: string; result: unknown } | null;
  /** How far the moves have come at a mirror's upstream. Null if they do not go there. */
  upstream: 'asked' | 'taken' | null;
}
