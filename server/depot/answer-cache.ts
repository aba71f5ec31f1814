import { createHash } from 'node:crypto';
import type { Commit, CommitRange, Depot } from './depot.ts';

type Answers = Map<string, Promise<unknown>>;
type Question = (...args: unknown[]) => Promise<unknown>;

/** Their answers follow from the ids that they are given, so they hold for ever. */
const OF_OBJECTS = [
  'changedFiles',
  'commonAncestor',
  'contains',
  'countCommits',
  'differsInMorePaths',
  'fileAt',
  'isCommit',
  'merge',
  'mergeBase',
  'mergeHistories',
  'pathsOf',
  'treeOf',
] satisfies (keyof Depot)[];

/** Their answers hold only until a pointer moves. */
const OF_POINTERS = [
  'branches',
  'formerHeads',
  'holdersOf',
  'mailMap',
  'resolve',
  'tags',
] satisfies (keyof Depot)[];

/** A longer history is streamed each time, and not kept in memory. */
const MAX_COMMITS = 50_000;

/** `target`, with some of its members replaced. The others still see its private fields. */
export function overriding<Target extends object>(
  target: Target,
  members: Partial<Target>,
): Target {
  return new Proxy(target, {
    get(_target, name): unknown {
      if (Object.hasOwn(members, name)) return Reflect.get(members, name);
      const member = Reflect.get(target, name);
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}

/** Each caller gets a list or a map of their own, which they may change. */
async function remember<Answer>(
  answers: Answers,
  question: unknown[],
  ask: () => Promise<Answer>,
): Promise<Answer> {
  const key = createHash('sha256').update(JSON.stringify(question)).digest('base64');
  const asked = answers.get(key) ?? ask();
  answers.set(key, asked);
  const answer = await asked.catch((error: unknown) => {
    answers.delete(key);
    throw error;
  });
  if (answer instanceof Map) return new Map(answer) as Answer;
  return (Array.isArray(answer) ? [...answer] : answer) as Answer;
}

async function collect(commits: AsyncIterable<Commit>): Promise<Commit[] | null> {
  const all: Commit[] = [];
  for await (const commit of commits) if (all.push(commit) > MAX_COMMITS) return null;
  return all;
}

/** Keeps what Git has said of a depot's objects. A question that is not listed above goes to Git. */
export class AnswerCache {
  readonly #answers: Answers = new Map();

  /**
   * The depot for one run of a plan. It reads each pointer afresh, but only once, so do not use it
   * after any has moved. `onMiss` hears of each question on objects that has to go to Git.
   */
  view(depot: Depot, onMiss: () => void): Depot {
    const current: Answers = new Map();
    const lasting = <Answer>(question: unknown[], ask: () => Promise<Answer>): Promise<Answer> =>
      remember(this.#answers, question, () => {
        onMiss();
        return ask();
      });
    const ask = (name: keyof Depot, args: unknown[]): Promise<unknown> =>
      (depot[name] as Question)(...args);

    const members: Record<string, Question> = {};
    for (const name of OF_OBJECTS) {
      members[name] = (...args) => lasting([name, args], () => ask(name, args));
    }
    for (const name of OF_POINTERS) {
      members[name] = (...args) => remember(current, [name, args], () => ask(name, args));
    }
    const view: Depot = overriding(depot, {
      ...members,
      listCommits: async (range) =>
        lasting(['listCommits', range, await view.mailMap()], () => depot.listCommits(range)),
      async *commits(range: CommitRange): AsyncGenerator<Commit> {
        const question = ['commits', range, await view.mailMap()];
        const kept = await lasting(question, () => collect(depot.commits(range)));
        yield* kept ?? depot.commits(range);
      },
    });
    return view;
  }
}
