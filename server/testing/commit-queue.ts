import { expect, onTestFinished } from 'vitest';
import { startListener } from './services/listener.ts';

let serial = 0;

/** A runner whose results the test gives by hand. `names` are the arguments that it is sent. */
export async function manualRunner(world, names = 'review version ref commit') {
  const listener = await startListener();
  onTestFinished(listener.close);
  const fields = `${names} update findings`.split(' ').map((name) => [name, `{${name}}`]);
  const call = { url: listener.url, body: JSON.stringify(Object.fromEntries(fields)) };
  const name = `Unit ${++serial}`;
  const { testdefinitions } = await world.admin.post('testdefinitions', {
    ...{ name, shared: true, encoding: 'json' },
    ...call,
  });

  function calls(review?: number) {
    const all = listener.calls.map(({ body }) => JSON.parse(body));
    return all.filter((one) => review === undefined || one.review === `${review}`);
  }

  /** The nth call for a review, once it has come. */
  async function callFor(review: number, number = 1) {
    await expect.poll(() => calls(review).length).toBeGreaterThanOrEqual(number);
    const args = calls(review)[number - 1];
    async function report(body: object) {
      const headers = { 'Content-Type': 'application/json' };
      const reply = await fetch(args.update, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
      });
      expect(reply.status).toBe(200);
    }
    return {
      ...args,
      pass: () => report({ status: 'pass' }),
      fail: (more = {}) => report({ status: 'fail', ...more }),
    };
  }

  return { name, id: testdefinitions[0].id, calls, callFor };
}

/** What a test does with the reviews of one depot's `main`. */
export function queueOf(world, depot: string, tree) {
  const entries = async (viewer = world.admin) =>
    (await viewer.get(`depots/${depot}/queue`)).entries;
  return {
    entries,
    /** A review that adds one file to what the clone knows as `main`. */
    async propose(name: string, text = `${name}\n`, title = `Add ${name}`) {
      await tree.git('checkout', '-q', '--detach', 'origin/main');
      return tree.propose(title, { [name]: text });
    },
    commit: (id: number, by = world.author) =>
      by.post(`reviews/${id}/transitions`, { transition: 'approved:commit' }),
    shows: (...expected: [number, string][]) =>
      expect
        .poll(async () => (await entries()).map(({ review, state }) => [review, state]))
        .toEqual(expected),
    /** The files that a runner gets for a call. */
    async filesOf({ ref, commit }) {
      await tree.git('fetch', '-q', 'origin', ref);
      expect(await tree.git('rev-parse', 'FETCH_HEAD')).toBe(commit);
      return (await tree.git('ls-tree', '-r', '--name-only', commit)).split('\n');
    },
    lands: (id: number) =>
      expect.poll(async () => (await world.admin.review(id)).pending).toBe(false),
    /** Why a review left the queue, once it has. */
    async failureOf(id: number) {
      const statusOf = async () => (await world.admin.review(id)).commitStatus;
      await expect.poll(async () => (await statusOf()).status).toBe('Failed');
      return statusOf();
    },
  };
}
