import { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, addSmallReviews, type Files } from '../../harness/depot.ts';
import { type Account, startWaggle, type Waggle } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';
import { besideWork } from '../live/beside-work.ts';
import { postComment } from '../live/posting.ts';
import { addPeople, nth } from '../live/team.ts';
import { pushesBeside, smallPushes } from './colleague.ts';

const GOAL = 3;
const WRITERS = 5;
/** Comments and pushes that get the server's code compiled. */
const WARM_UP = { comments: 200, pushes: 5 };

export interface Stage {
  waggle: Waggle;
  writers: Account[];
  /** The depot that the colleague pushes to, and a repository with its `main`. */
  place: { depot: string; folder: string };
  /** Others' slowest comment, then their slowest push. `work` gets a new number each time. */
  measure(what: string, work: (count: number) => Promise<void>): AsyncIterable<Figure>;
}

/** Runs `play` on a server of its own, whose depot starts with `base`. */
export async function* onStage(
  { runs, base }: { runs: number; base: Files },
  play: (stage: Stage) => AsyncIterable<Figure>,
): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const reviews = await addSmallReviews(lifetime, admin, 3);
    const writers = await addPeople(waggle, WRITERS);
    const depot = 'busy';
    const folder = await addDepot(lifetime, admin, { name: depot, base, changes: [] });
    const smallPush = smallPushes(await admin.addUser('colleague'), depot, folder);
    for (let index = 0; index < WARM_UP.comments; index += 1) {
      await postComment(nth(writers, index), nth(reviews, 0), index);
    }
    for (let index = 0; index < WARM_UP.pushes; index += 1) await smallPush();

    const scene = { lifetime, people: writers, writers, runs };
    let measured = 0;
    yield* play({
      waggle,
      writers,
      place: { depot, folder },
      async *measure(what, work): AsyncIterable<Figure> {
        let count = 0;
        const next = (): Promise<void> => work(count++);
        yield { ...(await besideWork(scene, nth(reviews, ++measured), [what, next])), goal: GOAL };
        yield { ...(await pushesBeside(runs, smallPush, [what, next])), goal: GOAL };
      },
    });
  } finally {
    await lifetime.end();
  }
}
