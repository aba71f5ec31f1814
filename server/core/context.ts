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

/** Who acts. Of people who are not signed in, a visitor may look and an outsider may not. */
export interface Actor {
  id: string | null;
  role: Role | 'visitor' | 'outsider';
  /** As it was when they began to act. */
  directory: Directory;
  /** Set if they came with a token that has any. */
  limits?: TokenLimits;
}

/** The server itself. It knows no groups or projects: work on reviews needs `systemActor`. */
export const SYSTEM: Actor = { id: null, role: 'super', directory: Directory.EMPTY };

/** What lives as long as the process. Parts above the core add themselves by declaration merging. */
export interface App {
  /** As they are now. Administrators change them while the server runs, so keep no copy. */
  readonly settings: Settings;
  configuration: Configuration;
  database: Database;
  log: Logger;
  /** Serializes this process's work on one thing, so that its transactions do not collide. */
  mutex: KeyedMutex;
}

/** Tells a request from its own retry. */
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
  /** How the request wants its comments mailed. Unless it says, that is at once. */
  notify?: NotifyMode;
}

/** A context whose `db` is inside a transaction. */
export interface Transaction extends Context {
  record(event: DomainEvent): Promise<void>;
  afterCommit(action: () => void): void;
}

export function contextFor(app: App, actor: Actor, requestKey: RequestKey | null = null): Context {
  return { app, actor, db: app.database.tables, requestKey };
}

/** For what follows from an act that was allowed: the same person, with no rights in the way. */
export function unrestricted<Ctx extends Context>(ctx: Ctx): Ctx {
  return { ...ctx, actor: { ...ctx.actor, role: 'super', limits: undefined } };
}

/** For work that nobody asked for, such as recording a fetch: it is put down to `user`. */
export function creditedTo(ctx: Context, user: string | null): Context {
  return ctx.actor.id === null ? { ...ctx, actor: { ...ctx.actor, id: user } } : ctx;
}
