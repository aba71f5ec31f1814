import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { SeededRandom } from '../../../../scripts/harness/random.ts';
import { seeds } from '../../../testing/runs.ts';
import { sharedServer } from '../../../testing/test-server.ts';

const world = sharedServer();
const ROOMS = [
  'reviews',
  'edits',
  'dashboard',
  'stream:global',
  'stream:user-author',
  'wall:global',
];

beforeAll(async () => {
  world.outsider = await world.admin.addUser('outsider');
});

async function startStory(seed) {
  const marker = `hush${seed}x`;
  const { depot, tree } = await world.newDepot({ 'secret/a': 'a\n', open: 'open\n' });
  const over = (folder) => [{ name: 'Main', paths: `//${depot}/main/${folder}...` }];
  const team = { name: `Team ${seed}`, members: ['author', 'reviewer'], branches: over('secret/') };
  const [{ id: project }] = (await world.author.post('projects', team)).projects;
  const goPrivate = () => world.author.call('PATCH', `projects/${project}`, { private: true });

  // In half of the stories, the review is older than the project's privacy.
  if (seed % 2 === 0) await goPrivate();
  const id = await tree.propose(marker, { 'secret/a': `${marker}\n` });
  const first = await tree.git('rev-parse', 'HEAD');
  const content = await tree.git('rev-parse', 'HEAD:secret/a');
  await world.reviewer.comment(id, `${marker} @outsider`, {
    file: `//${depot}/main/secret/a`,
    rightLine: 1,
  });
  if (seed % 2 === 1) await goPrivate();
  return { marker, depot, tree, project, id, first, content, over };
}

/** What ordinary users may try. Many of these are refused, which is as good. */
function actionsOf({ marker, depot, tree, project, id, first, over }, random) {
  const { author, reviewer, outsider } = world;
  let count = 0;
  async function commitOn(base, path) {
    await tree.git('switch', '--detach', base);
    await tree.commit(`Step ${++count}`, { [path]: `${count}\n` });
  }
  const edit = (body) => () => author.send('PATCH', `projects/${project}`, body);
  const ownProject = (isPrivate) => () =>
    outsider.send('POST', 'projects', {
      name: `Other ${depot} ${++count}`,
      members: ['outsider', 'author'],
      private: isPrivate,
      branches: over(random.oneOf(['', 'secret/'])),
    });
  return [
    async () => {
      await commitOn('origin/main', 'open');
      await tree.push(`refs/reviews/${id}`, '-o', 'replace');
    },
    async () => {
      await commitOn('origin/main', 'open');
      const { change } = await tree.push('refs/shelve/main');
      await author.send('POST', `reviews/${id}/replacewithchange`, { changeId: change });
    },
    async () => {
      await commitOn(first, `above${count}`);
      await tree.push('refs/for/main', '-o', random.oneOf(['stack', `parent=${id}`]));
    },
    async () => {
      await tree.git('push', 'origin', `origin/main:refs/heads/rel${++count}`);
      await author.send('PUT', `reviews/${id}/branch`, { branch: `rel${count}` });
    },
    async () => {
      await tree.git('push', 'origin', `origin/main:refs/heads/rel${++count}`);
      await tree.attempt(
        'push',
        'origin',
        `${first}:refs/${random.oneOf(['for', 'shelve'])}/rel${count}`,
      );
    },
    () => author.send('POST', `reviews/${id}/refreshProjects`, {}),
    () =>
      author.send('PUT', `reviews/${id}/author`, {
        author: random.oneOf(['outsider', 'reviewer']),
      }),
    () => author.send('POST', `reviews/${id}/participants`, { participants: [{ id: 'outsider' }] }),
    () => author.send('POST', 'users/author/handover', { to: 'outsider' }),
    () => reviewer.send('POST', `reviews/${id}/comments`, { body: `${marker} again, @outsider` }),
    () => reviewer.move(id, random.oneOf(['archived', 'needsReview', 'approved']), marker),
    () => outsider.send('POST', `projects/${project}/release`, {}),
    () => author.send('DELETE', `projects/${project}`),
    edit({ private: false }),
    edit({ branches: [] }),
    edit({ branches: over('elsewhere/') }),
    ownProject(false),
    ownProject(true),
  ];
}

async function readEverything(person, { marker, depot, id, content }) {
  const { reviews } = await world.admin.get(`reviews?depot=${depot}`);
  const { changes } = await world.admin.get(`changes?status=pending&path=//${depot}/...`);
  const paths = [
    ...['reviews', 'activity', 'inbox', 'changes?status=pending', '/activity/rss'],
    ...['/api/v9/reviews', '/api/v9/comments', '/api/v9/activity', `/reviews/${id}`],
    `search?q=${marker.slice(0, -1)}`,
    `depots/${depot}/contents/${content}`,
    `depots/${depot}/diff?right=${content}`,
    ...reviews.flatMap((one) =>
      ['', '/comments', '/activity'].map((part) => `reviews/${one.id}${part}`),
    ),
    ...changes.map((one) => `changes/${one.id}`),
  ];
  const replies = await Promise.all(paths.map((path) => person.send('GET', path)));
  return paths.filter((_path, index) => replies[index].text.includes(marker));
}

async function fetchEverything(person, { depot, first }) {
  const clone = await person.clone(depot);
  await clone.attempt('fetch', 'origin', '+refs/*:refs/all/*');
  await clone.attempt('fetch', 'origin', first);
  return (await clone.attempt('cat-file', '-e', first)).ok;
}

/** Two stories in a row share out all the actions, in a random order. */
function shareOf(actions, seed) {
  const random = new SeededRandom(Math.ceil(seed / 2));
  const shuffled = [];
  for (const action of actions) shuffled.splice(random.below(shuffled.length + 1), 0, action);
  return shuffled.filter((_action, index) => index % 2 === seed % 2);
}

it.each(seeds(2))("keeps a private review's words from outsiders, with seed %i", async (seed) => {
  const random = new SeededRandom(seed);
  const story = await startStory(seed);
  const window = await world.outsider.connect();
  onTestFinished(() => window.socket.close());
  const snapshots = [];
  const subscribe = async () => {
    for (const room of ROOMS) snapshots.push(await window.subscribe(room));
  };

  for (const act of shareOf(actionsOf(story, random), seed)) {
    await subscribe();
    await act();
  }
  await subscribe();

  expect(JSON.stringify([snapshots, window.events])).not.toContain(story.marker);
  for (const person of [world.outsider, world.visitor]) {
    expect(await readEverything(person, story)).toEqual([]);
  }
  expect(await fetchEverything(world.outsider, story)).toBe(false);
  // The same reads do find it for someone who may.
  expect((await readEverything(world.admin, story)).length).toBeGreaterThan(8);
  expect(await fetchEverything(world.admin, story)).toBe(true);
});
