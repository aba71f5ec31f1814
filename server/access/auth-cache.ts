import type { User } from '../../models/contracts/people/users.ts';
import type { Tables } from '../../models/db/database.ts';
import type { PasswordRecord, SessionRecord, TokenRecord } from '../../models/db/schemas/people.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import type { Directory } from '../../models/rules/people/directory.ts';
import { loadInstallation } from '../core/installation.ts';
import { RevisionedCache } from '../core/revisioned-cache.ts';
import { type CachedTable, revisionOf } from '../core/revisions.ts';
import type { Configuration } from '../core/settings/configuration.ts';
import { sharedRead } from '../core/shared-read.ts';

declare module '../core/context.ts' {
  interface App {
    authCache: AuthCache;
  }
}

/** A row that was changed by hand invalidates nothing, and is noticed after this long. */
const ROW_TTL_MS = 60_000;
const MAX_ROWS = 50_000;
/** A key of this length weighs as much as a row. */
const ROW_BYTES = 500;

/** Lookups of accounts and credentials. None is older than `installation`. */
export interface Accounts {
  installation: Installation;
  user(id: string): Promise<User | null>;
  /** In any letter case. */
  userNamed(name: string): Promise<User | null>;
  password(user: string): Promise<PasswordRecord | null>;
  session(id: string): Promise<SessionRecord | null>;
  token(hash: string): Promise<TokenRecord | null>;
}

export function findAccount(db: Tables, id: string): Promise<User | null> {
  return db.users.findOne({ id: id.normalize('NFC') }, { ignoreCase: true });
}

/** Lets a request learn who is asking, and with what rights, from one read: that of the revisions. */
export class AuthCache {
  readonly #db: Tables;
  readonly #configuration: Configuration;
  readonly #rows = new RevisionedCache<object | null>({
    maxSize: MAX_ROWS,
    sizeOf: (result, key) => [result].flat().length + Math.ceil(key.length / ROW_BYTES),
    ttlMs: ROW_TTL_MS,
  });
  #latest: Installation | undefined;

  /** There is one with workflows and one without. */
  readonly directories = new RevisionedCache<Directory>({ maxSize: 2 });

  /** Sees every change that was committed before the call. */
  readonly now = sharedRead(() => this.#read());

  constructor(db: Tables, configuration: Configuration) {
    this.#db = db;
    this.#configuration = configuration;
  }

  async #read(): Promise<Accounts> {
    const installation = await loadInstallation(this.#db);
    // Every request and task starts here, so none works with old settings.
    this.#configuration.follow(installation.settings);
    this.#latest = installation;

    const { users, passwords, sessions, tokens } = this.#db;
    return {
      installation,
      user: (id) => this.query('users', `id ${id}`, () => users.findOne({ id })),
      userNamed: (name) => this.query('users', `named ${name}`, () => findAccount(this.#db, name)),
      password: (id) => this.query('passwords', id, () => passwords.findOne({ id })),
      session: (id) => this.query('sessions', id, () => sessions.findOne({ id })),
      token: (hash) => this.query('tokens', hash, () => tokens.findOne({ hash })),
    };
  }

  /** The result of a query on one table, no older than the last call of `now`. */
  query<Result extends object | null>(
    table: CachedTable,
    key: string,
    load: () => Promise<Result>,
  ): Promise<Result> {
    if (!this.#latest) return load();
    return this.#rows.get(`${table} ${key}`, revisionOf(this.#latest, table), load);
  }
}
