import type { Logger } from 'pino';
import type { NotifyMode } from '../../models/contracts/comments/comments.ts';
import type { DomainEvent } from '../../models/contracts/events.ts';
import type { TokenLimits } from '../../models/contracts/people/tokens.ts';
import type { Role } from '../../models/contracts/people/users.ts';
import type { Database, Tables } from '../../models/db/database.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import type { KeyedMutex } from './keyed-mutex.ts';
import type { Configuration } from './settings/configuration.ts';
import type { Settings } from './settings/settings.ts';

/** Who acts. Without a login, a `visitor` may read the site and an `outsider` may not. */
export interface Actor {
  id: string | null;
  role: Role | 'visitor' | 'outsider';
  /** The directory as it was at the start of the request or task. */
  directory: Directory;
  /** Set if the actor authenticated with a limited token. */
  limits?: TokenLimits;
}

/** The server itself. It knows no groups or projects: work on reviews needs `systemActor`. */
export const SYSTEM: Actor = { id: null, role: 'super', directory: Directory.EMPTY };

/** The process-wide services. Modules above the core add theirs by declaration merging. */
export interface App {
  /** The current settings. Administrators change them while the server runs, so keep no copy. */
  readonly settings: Settings;
  configuration: Configuration;
  database: Database;
  log: Logger;
  /** Where SSH clients reach this server, such as `ssh://git@host:2222`, once it serves them. */
  sshAddress?: string;
  /** Serializes this process's work on one thing, so that its transactions do not collide. */
  mutex: KeyedMutex;
}

/** An `Idempotency-Key` with a hash of its request, by which a retry is recognized. */
export interface RequestKey {
  key: string;
  fingerprint: string;
}

/** What every command and query takes first. */
export interface Context {
  app: App;
  actor: Actor;
  db: Tables;
  requestKey: RequestKey | null;
  /** When the request's comments are mailed. The default is at once. */
  notify?: NotifyMode;
  /** Leaves the projections of its transactions to the projector. */
  projectsLater?: boolean;
}

/** A context whose `db` is inside a transaction. */
export interface Transaction extends Context {
  /** When its events happened. That is earlier than now for those that are projected late. */
  happened: Date;
  record(event: DomainEvent): Promise<void>;
  afterCommit(action: () => void): void;
}

export function contextFor(app: App, actor: Actor, requestKey: RequestKey | null = null): Context {
  return { app, actor, db: app.database.tables, requestKey };
}

/**
 * The same user with every right, for the side effects of an action that was already authorized.
 */
export function unrestricted<Ctx extends Context>(ctx: Ctx): Ctx {
  return { ...ctx, actor: { ...ctx.actor, role: 'super', limits: undefined } };
}

/** Attributes work that has no actor, such as recording a fetch, to `user`. */
export function creditedTo(ctx: Context, user: string | null): Context {
  return ctx.actor.id === null ? { ...ctx, actor: { ...ctx.actor, id: user } } : ctx;
}
