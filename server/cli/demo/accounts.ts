import type { ContextInput } from '../../../models/contracts/comments/comments.ts';
import type { NewUser, User } from '../../../models/contracts/people/users.ts';
import type { Transition, VoteChoice } from '../../../models/contracts/reviews/reviews.ts';
import { toDepotFile } from '../../../models/rules/repositories/depot-path.ts';
import { actorFor } from '../../access/authenticate.ts';
import { newPassword } from '../../access/secrets.ts';
import { type App, type Context, contextFor, SYSTEM } from '../../core/context.ts';
import { Conflict } from '../../core/errors.ts';
import type { PushTarget, PushVerdict } from '../../depot/depot.ts';
import {
  addComment,
  type CommentPatch,
  storeUpload,
  updateComment,
} from '../../features/comments/index.ts';
import { receivePush } from '../../features/landing/index.ts';
import { createUser, setRequireLogin } from '../../features/people/index.ts';
import { createDepot } from '../../features/repositories/index.ts';
import { castVote, moveReview } from '../../features/reviews/index.ts';

export const MAIN = { depot: 'hive', branch: 'main' };

export const ACCOUNTS = [
  { User: 'demo-author', FullName: 'Demo Author', role: 'user' },
  { User: 'demo-reviewer', FullName: 'Demo Reviewer', role: 'user' },
  { User: 'demo-maintainer', FullName: 'Demo Maintainer', role: 'super' },
] satisfies Partial<NewUser>[];

/** A commit to make: its message, and each file's new text or null to delete it. */
export interface Work {
  message: string;
  files: Record<string, string | null>;
  labels?: string[];
}

/** A demo account. It acts through the same commands as a person's browser and Git do. */
export class DemoUser {
  readonly #app: App;
  readonly #user: User;

  constructor(app: App, user: User) {
    this.#app = app;
    this.#user = user;
  }

  /** For a command that has no method here. */
  async context(): Promise<Context> {
    return contextFor(this.#app, await actorFor(this.#app, this.#user.id));
  }

  async submit(work: Work): Promise<void> {
    await this.#push({ kind: 'branch', name: MAIN.branch }, [work]);
  }

  /** Several commits go as a stack. Returns the id of the new review, or of the last of them. */
  async propose(...works: Work[]): Promise<number> {
    const labels = works.flatMap((work) => work.labels ?? []).map((name) => `label=${name}`);
    const options = works.length > 1 ? ['stack', ...labels] : labels;
    const verdict = await this.#push({ kind: 'for', name: MAIN.branch }, works, options);
    if ('storedAs' in verdict && verdict.storedAs?.kind === 'version')
      return verdict.storedAs.review;
    throw new Conflict('The push made no review.');
  }

  async proposeDraft(work: Work): Promise<void> {
    await this.#push({ kind: 'for', name: MAIN.branch }, [work], ['draft']);
  }

  async revise(review: number, work: Work): Promise<void> {
    await this.#push({ kind: 'review', id: review }, [work]);
  }

  /** Returns the comment's id. */
  async comment(review: number, body: string, context?: ContextInput): Promise<number> {
    return (await addComment(await this.context(), `reviews/${review}`, { body, context })).id;
  }

  async attach(review: number, body: string, file: File): Promise<void> {
    const ctx = await this.context();
    const { id } = await storeUpload(ctx, { file });
    await addComment(ctx, `reviews/${review}`, { body, attachments: [id] });
  }

  commentOnLine(review: number, path: string, rightLine: number, body: string): Promise<number> {
    return this.comment(review, body, { file: toDepotFile(MAIN, path), rightLine });
  }

  async updateComment(id: number, patch: CommentPatch): Promise<void> {
    await updateComment(await this.context(), id, patch);
  }

  async vote(review: number, vote: VoteChoice): Promise<void> {
    await castVote(await this.context(), review, { vote });
  }

  async move(review: number, transition: Transition, text?: string): Promise<void> {
    await moveReview(await this.context(), review, { transition, text });
  }

  async #commit(parent: string | null, { message, files }: Work): Promise<string> {
    const depot = this.#app.depots.open(MAIN.depot);
    const contents = Object.entries(files).map(
      ([path, text]) => [path, text === null ? null : Buffer.from(text)] as const,
    );
    const author = { name: this.#user.fullName, email: this.#user.emails[0] ?? '' };
    return depot.writeCommit({
      tree: await depot.writeTree(parent, new Map(contents)),
      parents: parent ? [parent] : [],
      author,
      committer: author,
      message,
    });
  }

  async #push(target: PushTarget, works: Work[], options: string[] = []): Promise<PushVerdict> {
    const head = (await this.#app.depots.open(MAIN.depot).branches()).get(MAIN.branch) ?? null;
    let commit = head;
    for (const work of works) commit = await this.#commit(commit, work);

    const updates = [{ target, from: target.kind === 'branch' ? head : null, to: commit }];
    const push = { updates, options, atomic: false };
    const [verdict = {}] = (await receivePush(await this.context(), MAIN.depot, push)).verdicts;
    if ('refusal' in verdict) throw new Conflict(verdict.refusal);
    return verdict;
  }
}

export interface DemoUsers {
  author: DemoUser;
  reviewer: DemoUser;
  maintainer: DemoUser;
  password: string;
}

/** Creates the demo accounts and their empty depot. */
export async function createDemoAccounts(app: App): Promise<DemoUsers> {
  const system = contextFor(app, SYSTEM);
  const password = newPassword();
  const players: DemoUser[] = [];
  for (const account of ACCOUNTS) {
    const input = { ...account, Email: `${account.User}@example.com`, Password: password };
    players.push(new DemoUser(app, await createUser(system, input)));
  }
  // Visitors may browse the demo, unless a setting decides.
  if (app.settings.security.require_login === undefined) await setRequireLogin(system, false);
  await createDepot(system, { name: MAIN.depot });

  const [author, reviewer, maintainer] = players as [DemoUser, DemoUser, DemoUser];
  return { author, reviewer, maintainer, password };
}
