import { LRUCache } from 'lru-cache';
import type { User } from '../../models/contracts/people/users.ts';
import type { Tables } from '../../models/db/database.ts';
import type { PasswordRecord, SessionRecord, TokenRecord } from '../../models/db/schemas/people.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import { loadInstallation } from '../core/installation.ts';
import type { Configuration } from '../core/settings/configuration.ts';
import { sharedRead } from '../core/shared-read.ts';

declare module '../core/context.ts' {
  interface App {
    authCache: AuthCache;
  }
}

/** A row that was changed by hand raises no revision, and is noticed after this long. */
const REMEMBER_MS = 60_000;
const REMEMBERED_ROWS = 50_000;
const ROW_BYTES = 500;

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
export class AuthCache {
  readonly #db: Tables;
  readonly #configuration: Configuration;
  readonly #rows = new LRUCache<string, object>({
    maxSize: REMEMBERED_ROWS,
    sizeCalculation: (answer, key) => [answer].flat().length + Math.ceil(key.length / ROW_BYTES),
    ttl: REMEMBER_MS,
  });
  #revision = -1;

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
    this.#revision = installation.accountsRevision;

    return {
      installation,
      user: (id) => this.recall(`user ${id}`, () => db.users.findOne({ id })),
      userNamed: (name) => this.recall(`named ${name}`, () => findAccount(db, name)),
      password: (id) => this.recall(`password ${id}`, () => db.passwords.findOne({ id })),
      session: (id) => this.recall(`session ${id}`, () => db.sessions.findOne({ id })),
      token: (hash) => this.recall(`token ${hash}`, () => db.tokens.findOne({ hash })),
    };
  }

  /**
   * An answer that is no older than the last `now`. That a row is missing is not remembered, so a
   * new session or token needs no new revision.
   */
  async recall<Answer extends object | null>(
    question: string,
    read: () => Promise<Answer>,
  ): Promise<Answer> {
    const key = `${this.#revision} ${question}`;
    const known = this.#rows.get(key) as Answer | undefined;
    if (known) return known;
    const answer = await read();
    if (answer) this.#rows.set(key, answer);
    return answer;
  }
}
