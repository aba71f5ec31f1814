import { LRUCache } from 'lru-cache';
import type { User } from '../../models/contracts/users.ts';
import type { Tables } from '../../models/db/database.ts';
import type {
  Installation,
  PasswordRecord,
  SessionRecord,
  TokenRecord,
} from '../../models/db/records.ts';
import { loadInstallation } from '../core/installation.ts';
import type { Configuration } from '../core/settings/configuration.ts';
import { sharedRead } from '../core/shared-read.ts';

declare module '../core/context.ts' {
  interface App {
    registry: Registry;
  }
}

/** A row that was changed by hand raises no revision, and is noticed after this long. */
const REMEMBER_MS = 60_000;

/** Who may sign in, as of one moment or later. */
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

/**
 * Lets a request learn who is asking with one read: that of the installation. Rows are remembered
 * under its `accountsRevision`, which any process raises along with a change to them.
 */
export class Registry {
  readonly #db: Tables;
  readonly #configuration: Configuration;
  readonly #rows = new LRUCache<string, object>({ max: 20_000, ttl: REMEMBER_MS });

  /** Sees every change that was committed before the call. */
  readonly now = sharedRead(() => this.#read());

  constructor(db: Tables, configuration: Configuration) {
    this.#db = db;
    this.#configuration = configuration;
  }

  async #read(): Promise<Accounts> {
    const db = this.#db;
    const installation = await loadInstallation(db);
    // Every request and task starts here, so none works by old settings.
    this.#configuration.follow(installation.settings);

    const recall = <Row extends object>(
      key: string,
      read: () => Promise<Row | null>,
    ): Promise<Row | null> => this.#recall(`${installation.accountsRevision} ${key}`, read);
    return {
      installation,
      user: (id) => recall(`user ${id}`, () => db.users.findOne({ id })),
      userNamed: (name) => recall(`named ${name}`, () => findAccount(db, name)),
      password: (id) => recall(`password ${id}`, () => db.passwords.findOne({ id })),
      session: (id) => recall(`session ${id}`, () => db.sessions.findOne({ id })),
      token: (hash) => recall(`token ${hash}`, () => db.tokens.findOne({ hash })),
    };
  }

  /** That a row is missing is not remembered, so a new one needs no new revision. */
  async #recall<Row extends object>(
    key: string,
    read: () => Promise<Row | null>,
  ): Promise<Row | null> {
    const known = this.#rows.get(key) as Row | undefined;
    if (known) return known;
    const row = await read();
    if (row) this.#rows.set(key, row);
    return row;
  }
}
