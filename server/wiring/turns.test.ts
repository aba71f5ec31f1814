import { describe, expect, it, onTestFinished } from 'vitest';
import { forSwarmClients } from '../compat/index.ts';
import { FairTurns } from '../core/fair-turns.ts';
import { READS_IN_TURNS } from '../http/turns.ts';
import { PASSWORD } from '../testing/person.ts';
import { sharedServer } from '../testing/test-server.ts';
import { apiRoutes, pageRoutes } from './index.ts';
import { SubscriberTurns } from './rooms/subscriber-turns.ts';

const world = sharedServer();

/** Takes every turn that a user may have, until the result is called. */
function occupy(kind, user) {
  const take = () => world.app.turns[kind].tryTake({ user });
  const releases = [];
  for (let release = take(); release; release = take()) releases.push(release);
  return () => releases.map((release) => release());
}

function allowNoWaiting(kind) {
  const { turns } = world.app;
  const usual = turns[kind];
  const bounds = { atOnce: 9, perUser: 1, perDestination: 9, waiting: 9, waitingPerUser: 0 };
  turns[kind] = new FairTurns(kind, bounds);
  onTestFinished(() => Object.assign(turns, { [kind]: usual }));
}

describe('work that takes turns', () => {
  it('names only routes that exist', () => {
    const paths = [...forSwarmClients(apiRoutes), ...pageRoutes].map(({ path }) => path);
    expect(paths).toEqual(expect.arrayContaining(Object.values(READS_IN_TURNS).flat()));
  });

  it("is refused past its bound with Retry-After, and another user's is not", async () => {
    const { id, depot, tree } = await world.newReview();
    const reads = {
      diffs: `reviews/${id}/files`,
      searches: 'search?q=two',
      downloads: `depots/${depot}/contents/${await tree.git('rev-parse', 'HEAD:file.txt')}`,
      archives: `archives?path=${depot}/main`,
    };
    for (const [kind, path] of Object.entries(reads)) {
      allowNoWaiting(kind);
      occupy(kind, 'author');
      const { status, headers } = await world.author.send('GET', path);
      expect([kind, status, headers.get('Retry-After')]).toEqual([kind, 503, '5']);
      if (kind !== 'archives') expect((await world.reviewer.send('GET', path)).status).toBe(200);
    }
    const signedIn = `http.extraHeader=Authorization: Basic ${btoa(`author:${PASSWORD}`)}`;
    expect((await tree.attempt('-c', signedIn, 'fetch')).stderr).toContain(
      'Too many of your downloads',
    );
  });

  it('holds the diffs of a page with hundreds of files, and refuses none', async () => {
    const { depot, tree } = await world.newReview();
    const path = `depots/${depot}/diff?right=${await tree.git('rev-parse', 'HEAD:file.txt')}`;
    const free = occupy('diffs', 'author');
    const page = Array.from({ length: 200 }, () => world.author.send('GET', path));
    expect((await world.reviewer.send('GET', path)).status).toBe(200);
    free();
    expect(new Set((await Promise.all(page)).map(({ status }) => status))).toEqual(new Set([200]));
  });

  it("reads a few of a user's rooms at a time, each for all of their windows", async () => {
    const turns = new SubscriberTurns(2);
    const started = [];
    const ask = (user, room) =>
      turns.run(user, room, () => new Promise(() => started.push(`${user} ${room}`)));
    for (const room of ['a', 'b', 'c', 'a']) ask('greedy', room);
    await turns.run('modest', 'c', async () => undefined);
    expect(started.sort()).toEqual(['greedy a', 'greedy a', 'greedy b']);
  });
});
