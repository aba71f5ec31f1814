// Most of a small transaction's cost is its trips to the database, and its wait for the disk. So the
// commands that arrive while one is being stored share the next transaction.
import type { Tables } from '../../models/db/database.ts';
import { type App, type Context, contextFor, SYSTEM } from './context.ts';
import { type Sequence, withIdBlock } from './ids.ts';
import { asUnavailable } from './outages.ts';
import { type Attempt, attempt, type Body, finish, transact } from './transact.ts';

/** A larger group would keep its first member waiting for the others' work. */
const GROUP_SIZE = 32;

interface Member {
  ctx: Context;
  /** The row that the command reads first. */
  row: number;
  body: Body<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** What each command of a group does, so that the group can do it for all at once. */
interface Kind {
  reads: keyof Tables;
  takesIdOf: Sequence;
}

declare module './context.ts' {
  interface App {
    commentCommits: GroupCommit;
  }
}

export class GroupCommit {
  readonly #kind: Kind;
  readonly #waiting: Member[] = [];
  #isRunning = false;

  constructor(kind: Kind) {
    this.#kind = kind;
  }

  /** As `transact`. A command that fails, or collides with another writer, fails no other. */
  transact<Result>(ctx: Context, row: number, body: Body<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ctx, row, body, resolve, reject });
      if (!this.#isRunning) void this.#runAll(ctx.app);
    });
  }

  async #runAll(app: App): Promise<void> {
    this.#isRunning = true;
    while (this.#waiting.length > 0) await this.#run(app, this.#waiting.splice(0, GROUP_SIZE));
    this.#isRunning = false;
  }

  async #run(app: App, group: Member[]): Promise<void> {
    try {
      for (const [{ ctx, resolve }, done] of await this.#commit(app, group)) {
        resolve(finish(ctx, done));
      }
    } catch (error) {
      // After an outage the group may be stored, so running it again could store it twice.
      const isFinal = asUnavailable(error) !== null;
      for (const { ctx, body, resolve, reject } of group) {
        if (isFinal) reject(error);
        else resolve(transact(ctx, body));
      }
    }
  }

  #commit(app: App, group: Member[]): Promise<Map<Member, Attempt<unknown>>> {
    const { reads, takesIdOf } = this.#kind;
    let hasTried = false;
    return app.database.transaction(async (db) => {
      // Retrying here would make the next group wait for whoever holds one member's row.
      if (hasTried) throw new Error('The group collided with another writer.');
      hasTried = true;

      await db[reads].preload(group.map(({ row }) => row));
      const { idSources } = withIdBlock(contextFor(app, SYSTEM), takesIdOf, group.length);
      const attempts = new Map<Member, Attempt<unknown>>();
      for (const member of group) {
        attempts.set(member, await attempt({ ...member.ctx, idSources }, db, member.body));
      }
      return attempts;
    });
  }
}
