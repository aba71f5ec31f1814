import { Refusal } from '../../core/errors.ts';
import type { DemoUsers, Work } from './accounts.ts';
import { seedQueueTest, startQueueTest } from './queue.ts';
import { hiveSettings } from './repository.ts';

const PAUSES_IN_QUEUE = 4;

/** One review from push to commit, with a pause at each `yield`. */
async function* addHive(demoUsers: DemoUsers, number: number, test: number): AsyncGenerator<void> {
  const { author, reviewer, maintainer } = demoUsers;
  const path = `hives/hive-${number}.yaml`;
  const work = (minutes: number): Work => ({
    message: `Watch hive ${number}`,
    files: { [path]: hiveSettings(number, minutes) },
  });

  const review = await author.propose(work(1));
  yield;
  const worry = await reviewer.commentOnLine(review, path, 3, 'Every minute drains the battery.');
  await reviewer.updateComment(worry, { taskState: 'open' });
  yield;
  await author.comment(review, 'True. I will make it every 15.', { comment: worry });
  yield;
  await author.revise(review, work(15));
  await author.updateComment(worry, { taskState: 'addressed' });
  yield;
  await reviewer.updateComment(worry, { taskState: 'verified' });
  await reviewer.vote(review, 'up');
  yield;
  const pass = await startQueueTest(demoUsers, review, test);
  await maintainer.move(review, 'approved:commit');
  for (let pauses = 0; pauses < PAUSES_IN_QUEUE; pauses++) yield;
  await pass();
  yield;
}

/** Keeps the demo accounts busy: each `next()` does one small thing. */
export async function* ongoingWork(demoUsers: DemoUsers): AsyncGenerator<void> {
  const test = await seedQueueTest(demoUsers);
  yield;
  for (let number = 1; ; number++) {
    try {
      yield* addHive(demoUsers, number, test);
    } catch (error) {
      // Someone trying the demo got there first, and committed the review, say.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
