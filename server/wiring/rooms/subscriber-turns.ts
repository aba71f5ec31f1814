import { FairTurns } from '../../core/fair-turns.ts';

/** A user's windows that ask for one room together use one turn, and so share its reads. */
const MAX_IN_TURN = 25;

interface Group {
  /** Resolves when the group's turn begins. */
  begun: Promise<void>;
  jobs: Promise<unknown>[];
}

/** Lets each user read only a few rooms at a time. Visitors count as one user. */
export class SubscriberTurns {
  readonly #turns: FairTurns;
  /** By user and room: the group that is still waiting. */
  readonly #open = new Map<string, Group>();

  constructor(perUser: number) {
    const [atOnce, perDestination, waiting] = [Infinity, Infinity, Infinity];
    const bounds = { atOnce, perUser, perDestination, waiting, waitingPerUser: 2000 };
    this.#turns = new FairTurns('subscriptions', bounds);
  }

  run<Result>(user: string | null, room: string, work: () => Promise<Result>): Promise<Result> {
    const key = JSON.stringify([user, room]);
    const known = this.#open.get(key);
    const group = known && known.jobs.length < MAX_IN_TURN ? known : this.#queue(user, key);
    const job = group.begun.then(work);
    group.jobs.push(job);
    return job;
  }

  #queue(user: string | null, key: string): Group {
    const jobs: Promise<unknown>[] = [];
    const close = (): void => {
      if (this.#open.get(key)?.jobs === jobs) this.#open.delete(key);
    };
    const begun = new Promise<void>((begin, refuse) => {
      const serve = (): Promise<unknown> => {
        close();
        begin();
        return Promise.allSettled(jobs);
      };
      this.#turns.run({ user }, serve).catch((error: unknown) => {
        close();
        refuse(error);
      });
    });
    this.#open.set(key, { begun, jobs });
    return { begun, jobs };
  }
}
