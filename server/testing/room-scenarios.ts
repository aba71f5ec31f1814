// What the reducer's property test does to each kind of room. A scenario is staged anew for each
// run. It names a viewer, the rooms that they watch, and the actions that change those rooms.
// An action may be refused, as the state has it. That must leave no trace either.

import { rm } from 'node:fs/promises';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { onTestFinished, vi } from 'vitest';
import { DEFAULT_SPEC } from '../../models/rules/jobs/jobs.ts';
import { contextFor, SYSTEM } from '../core/context.ts';
import { transact } from '../core/transact.ts';
import { addNewcomer } from '../features/people/sign-on/newcomers.ts';
import { awaitArchive } from '../features/repositories/archives/commands.ts';
import { folderOf } from '../features/repositories/archives/store.ts';
import { unique } from './access/access-requests.ts';
import { manualRunner, queueOf } from './commit-queue.ts';
import { scratchFolder } from './scratch.ts';
import { startListener } from './services/listener.ts';
import { testedEdit } from './tested-edit.ts';

/** The random choices that each action is given. */
export const choices = fc.record({
  who: fc.constantFrom('author', 'reviewer', 'admin'),
  flag: fc.boolean(),
  vote: fc.constantFrom('up', 'down', 'clear'),
  verb: fc.constantFrom('like', 'unlike', 'read', 'unread', 'archive', 'unarchive', 'redact'),
  taskState: fc.constantFrom('comment', 'open', 'addressed', 'verified:archive'),
  transition: fc.constantFrom(
    'needsReview',
    'needsRevision',
    'approved',
    'approved:commit',
    'rejected',
    'archived',
  ),
});

/** Choices with which the actions succeed, when they are done in order. */
export const PLAIN_CHOICES = {
  who: 'reviewer',
  flag: true,
  vote: 'up',
  verb: 'like',
  taskState: 'open',
  transition: 'needsRevision',
};

/** Commits a new file and pushes it. A work tree takes one such action at a time. */
function pusher(tree) {
  const inTurn = pLimit(1);
  return (ref, ...options) =>
    inTurn(async () => {
      await tree.commit('More', { [`${unique()}.txt`]: 'x\n' });
      await tree.push(ref, ...options);
    });
}

async function commentActions(world, topic, context) {
  const path = `comments/${topic}`;
  const [root] = (await world.reviewer.post(path, { body: 'Fix', taskState: 'open' })).comments;
  const [reply] = (await world.author.post(`comments/${root.id}`, { body: 'Ok' })).comments;
  const target = (flag) => (flag ? reply : root);
  const pathOf = (flag) => `comments/${target(flag).id}`;
  const ownerOf = (flag) => world[target(flag).user];
  return {
    comment: ({ who, flag }) =>
      world[who].send('POST', path, { body: 'Hm', context: flag ? context : undefined }),
    reply: ({ who, flag }) => world[who].send('POST', pathOf(flag), { body: 'So' }),
    verb: ({ who, flag, verb }) => world[who].send('POST', `${pathOf(flag)}/${verb}`),
    edit: ({ flag, verb }) => ownerOf(flag).send('POST', `${pathOf(flag)}/edit`, { body: verb }),
    task: ({ who, flag, taskState }) =>
      world[who].send('POST', `${pathOf(flag)}/edit`, { taskState }),
    markAll: ({ who, flag }) => world[who].send('POST', `${path}/${flag ? 'read' : 'unread'}`),
    delete: ({ flag }) => ownerOf(flag).send('DELETE', pathOf(flag)),
  };
}

async function review(world) {
  const { id, depot, file, tree } = await world.newReview();
  const push = pusher(tree);
  return {
    viewer: world.reviewer,
    rooms: [
      `review:${id}`,
      'reviews',
      'stream:global',
      'stream:personal-reviewer',
      'depots',
      'dashboard',
      'turns:reviewer',
      'inbox:reviewer',
      'wall:global',
    ],
    actions: {
      ...(await commentActions(world, `reviews/${id}`, { file, rightLine: 1 })),
      passTurn: () => world.author.send('PATCH', `reviews/${id}/turns`, { add: ['reviewer'] }),
      readInbox: () => world.reviewer.send('POST', 'inbox/read', {}),
      vote: ({ who, vote }) => world[who].send('POST', `reviews/${id}/vote`, { vote }),
      move: ({ who, transition, flag }) => world[who].move(id, transition, flag ? 'Because' : ''),
      addVersion: () => push('refs/for/main'),
      addReview: () => world.newReview(),
      archiveDepot: ({ flag }) => world.admin.send('PATCH', `depots/${depot}`, { archived: flag }),
    },
  };
}

async function change(world) {
  const { depot } = await world.newDepot();
  const [{ id }] = (await world.author.get(`changes?path=${depot}`)).changes;
  return {
    viewer: world.reviewer,
    rooms: [`change:${id}`],
    actions: await commentActions(world, `changes/${id}`),
  };
}

async function jobs(world) {
  const newJob = () => ({ fields: { Description: unique() } });
  const [{ id, number }] = (await world.author.post('jobs', newJob())).jobs;
  return {
    viewer: world.reviewer,
    rooms: ['jobs', `job:${number}`],
    actions: {
      ...(await commentActions(world, `jobs/${id}`)),
      add: ({ who }) => world[who].send('POST', 'jobs', newJob()),
      describe: ({ who }) => world[who].send('PATCH', `jobs/${id}`, newJob()),
      saveFields: () => world.admin.send('PUT', 'jobspec', { fields: DEFAULT_SPEC.fields }),
    },
  };
}

async function drafts(world) {
  const { id, file } = await world.newReview();
  const { reviewer } = world;
  const path = `drafts/reviews/${id}`;
  const save = async () => (await reviewer.post(path, { body: 'Hm' })).drafts[0].id;
  const [first, second] = [await save(), await save()];
  const mark = (verb, name) =>
    reviewer.send('POST', `reviews/${id}/files/${verb}`, { version: 1, path: name });
  return {
    viewer: reviewer,
    rooms: [`desk:reviews/${id}`],
    actions: {
      save,
      edit: ({ flag, verb }) =>
        reviewer.send('PATCH', `drafts/${flag ? first : second}`, { body: verb }),
      discard: () => reviewer.send('DELETE', `drafts/${first}`),
      publish: () => reviewer.send('POST', `${path}/publish`, { drafts: [second] }),
      markRead: () => mark('read', file),
      markUnread: () => mark('unread', file),
    },
  };
}

async function stack(world) {
  const { depot, tree } = await world.newDepot();
  for (const name of ['a', 'b']) await tree.commit(`Add ${name}`, { [name]: 'x\n' });
  const { review: bottom } = await tree.push('refs/for/main', '-o', 'stack');
  const push = pusher(tree);
  return {
    viewer: world.reviewer,
    rooms: [`stack:${(await world.author.review(bottom)).stack.id}`, `overlaps:${depot}`],
    actions: {
      grow: () => push('refs/for/main', '-o', 'stack'),
      describe: ({ verb }) =>
        world.author.send('PUT', `reviews/${bottom}/description`, { description: verb }),
      move: ({ who, transition }) => world[who].move(bottom, transition),
      obliterate: () => world.admin.send('DELETE', `reviews/${bottom}`),
    },
  };
}

async function lists(world) {
  const { id } = await world.newReview();
  const { reviewer } = world;
  const room = `review:${id}`;
  const { socket, subscribe } = await world.author.connect();
  const save = () => reviewer.post('views', { name: unique(), search: '', tab: 'opened' });
  const path = `views/${(await save()).view.id}`;
  return {
    viewer: reviewer,
    rooms: ['viewers', 'views:reviewer'],
    actions: {
      async come() {
        await subscribe(room);
        socket.emit('presence', { room, file: null, typing: null });
      },
      present: ({ flag }) =>
        socket.emit('presence', { room, file: null, typing: null, presenting: flag || undefined }),
      save,
      rename: () => reviewer.send('PATCH', path, { name: unique() }),
      delete: () => reviewer.send('DELETE', path),
    },
  };
}

async function walkThrough(world) {
  const { id } = await world.newReview();
  const { author, reviewer } = world;
  const [room, path] = [`review:${id}`, `reviews/${id}`];
  await reviewer.comment(id, 'I will look at it');
  const { socket, subscribe } = await author.connect();
  await subscribe(room);
  const steps = [{ file: 'file.txt', line: 1, text: 'Start here' }];
  return {
    viewer: reviewer,
    rooms: [`tour:${id}`, 'invites:reviewer'],
    actions: {
      write: () => author.send('PUT', `${path}/tour`, { steps }),
      add: () => author.send('POST', `${path}/tour/steps`, { steps }),
      present: ({ flag }) =>
        socket.emit('presence', { room, file: null, typing: null, presenting: flag || undefined }),
      async ask() {
        await vi.waitUntil(
          async () => (await author.get(`${path}/online`)).users.length > 0,
          20_000,
        );
        return author.send('POST', `${path}/asks`, { user: 'reviewer' });
      },
      answer: ({ flag }) =>
        reviewer.send('POST', `${path}/asks/answer`, { state: flag ? 'joined' : 'declined' }),
    },
  };
}

async function testRuns(world) {
  const { id } = await world.newReview();
  const { admin } = world;
  const path = `reviews/${id}/testruns`;
  const uuid = crypto.randomUUID();
  const [run] = (await admin.post(path, { test: 'lint', status: 'running', uuid })).testruns;
  const report = (findings) =>
    world.visitor.send('POST', `testruns/${run.id}/findings/${uuid}`, { findings });
  return {
    viewer: world.reviewer,
    rooms: [`testruns:${id}/1`, `findings:${id}/1`],
    actions: {
      add: ({ flag }) =>
        admin.send('POST', path, { test: unique(), status: flag ? 'pass' : 'fail' }),
      find: ({ verb }) => report([{ file: 'file.txt', line: 2, message: verb }]),
      findNothing: () => report([]),
      postReport: ({ flag, verb }) =>
        world.visitor.send(
          'POST',
          `testruns/${run.id}/findings/${uuid}`,
          flag
            ? 'SF:file.txt\nDA:2,1\nend_of_record'
            : `<testsuite><testcase name="${verb}"><failure/></testcase></testsuite>`,
        ),
      finish: ({ flag }) =>
        admin.send('PATCH', `${path}/${run.id}`, { status: flag ? 'pass' : 'fail' }),
    },
  };
}

async function commitQueue(world) {
  const { admin, author } = world;
  const runner = await manualRunner(world);
  const tests = [{ id: runner.id, event: 'onSubmit' }];
  const [workflow] = (await admin.post('workflows', { name: unique(), shared: true, tests }))
    .workflows;
  const { depot: name, tree } = await world.newProject({
    workflow: workflow.id,
    members: ['author', 'reviewer'],
  });
  const queue = queueOf(world, name, tree);
  const [first, second] = [await queue.propose('a'), await queue.propose('b')];
  await queue.commit(first);
  const call = await runner.callFor(first);
  return {
    viewer: world.reviewer,
    rooms: [`queue:${name}`],
    actions: {
      enter: () => author.move(second, 'approved:commit'),
      moveToFront: () => admin.send('POST', `reviews/${second}/queue/front`),
      move: ({ transition }) => author.move(second, transition),
      report: ({ flag }) =>
        world.visitor.send('POST', call.update.split('/v10/')[1], {
          status: flag ? 'pass' : 'fail',
        }),
    },
  };
}

async function editing(world) {
  const { depot } = await world.newDepot({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' });
  const { author } = world;
  const pathOf = (name) => ({ path: `//${depot}/main/${name}` });
  const [{ id, files }] = (await author.post('edits', pathOf('a.txt'))).edits;
  return {
    viewer: author,
    rooms: ['edits', `edit:${id}`],
    actions: {
      open: ({ who }) => world[who].send('POST', 'edits', pathOf('c.txt')),
      addFile: () => author.send('POST', `edits/${id}/files`, pathOf('b.txt')),
      rename: () =>
        author.send('PATCH', `edits/${id}/files`, { key: files[0].key, path: `${unique()}.txt` }),
      discard: () => author.send('DELETE', `edits/${id}`),
      restore: () => author.send('POST', `edits/${id}/restore`),
      save: () => author.send('POST', `edits/${id}/save`, { action: 'shelve', description: 'Hm' }),
    },
  };
}

async function pairing(world) {
  const { author, visitor } = world;
  const { id, review, runner } = await testedEdit(world);
  const say = () => author.post(`edits/${id}/chat`, { body: unique() });
  const { message } = await say();
  await author.post(`edits/${id}/tests`);
  const call = await runner.callFor(0);
  return {
    viewer: author,
    rooms: [`chat:reviews/${review}`, `trial:${id}`],
    actions: {
      say,
      erase: () => author.send('DELETE', `chat/${message.id}`),
      report: ({ flag }) => visitor.send('POST', call.update, { status: flag ? 'pass' : 'fail' }),
      runAgain: () => author.send('POST', `edits/${id}/tests`),
    },
  };
}

async function depot(world) {
  const { depot: name, tree } = await world.newDepot();
  const { admin, author } = world;
  const push = pusher(tree);
  const lock = () => author.send('POST', `/git/${name}.git/info/lfs/locks`, { path: unique() });
  const { json } = await lock();
  const [spare, failed] = [unique(), unique()];
  await admin.post('depots', { name: failed, source: scratchFolder() });
  await vi.waitUntil(
    async () => (await admin.get(`depots/${failed}`)).depots[0].status === 'failed',
    { timeout: 20_000 },
  );
  return {
    viewer: author,
    rooms: [`files:${name}`, `locks:${name}`, 'depots'],
    actions: {
      push: () => push('refs/heads/main'),
      lock,
      unlock: () => author.send('DELETE', `depots/${name}/locks/${json.lock.id}`),
      addDepot: () => admin.send('POST', 'depots', { name: spare }),
      archiveDepot: ({ flag }) => admin.send('PATCH', `depots/${spare}`, { archived: flag }),
      removeDepot: () => admin.send('DELETE', `depots/${failed}`),
    },
  };
}

async function archive(world) {
  const { depot: name } = await world.newDepot();
  const system = contextFor(world.app, SYSTEM);
  const request = () => world.author.get(`archives?path=${name}/main`);
  const { digest } = (await request()).archive;
  const inTurn = pLimit(1);
  async function loseAndRebuild() {
    await awaitArchive(system, digest);
    await rm(folderOf(system, digest), { recursive: true });
    await request();
  }
  return {
    viewer: world.author,
    rooms: [`archive:${digest}`],
    actions: { request, rebuild: () => inTurn(loseAndRebuild) },
  };
}

async function mirrors(world) {
  const { settings, tree } = await world.gitHost.addRepository();
  const push = pusher(tree);
  const { admin } = world;
  const name = unique();
  await admin.post('depots', { name });
  const path = `depots/${name}/mirror`;
  return {
    viewer: admin,
    rooms: ['mirrors'],
    actions: {
      add: () => admin.send('POST', 'mirrors', { name: unique(), ...settings }),
      attach: () => admin.send('PUT', path, settings),
      fetch: () => push('refs/heads/main').then(() => admin.send('POST', `${path}/fetch`)),
      clearReports: () => admin.send('DELETE', `${path}/reports`),
      detach: () => admin.send('DELETE', path),
    },
  };
}

async function webhooks(world) {
  const receiver = await startListener();
  const { reviewer } = world;
  const input = () => ({ name: unique(), url: receiver.url, events: ['depot.added'] });
  const add = async () => (await reviewer.post('webhooks', input())).webhooks[0].id;
  const [watched, other] = [await add(), await add()];
  onTestFinished(async () => {
    for (const { id } of (await reviewer.get('webhooks')).webhooks) {
      await reviewer.send('DELETE', `webhooks/${id}`);
    }
    receiver.close();
  });
  return {
    viewer: reviewer,
    rooms: ['webhooks', `deliveries:${watched}`],
    actions: {
      add: () => reviewer.send('POST', 'webhooks', { ...input(), paused: true }),
      deliver: () => world.admin.post('depots', { name: unique() }),
      async redeliver() {
        const [latest] = (await reviewer.get(`webhooks/${watched}/deliveries`)).deliveries;
        if (latest) await reviewer.send('POST', `deliveries/${latest.id}/redeliver`);
      },
      pause: ({ flag }) => reviewer.send('PATCH', `webhooks/${watched}`, { paused: flag }),
      remove: () => reviewer.send('DELETE', `webhooks/${other}`),
    },
  };
}

async function profile(world) {
  const id = unique();
  await world.admin.addUser(id);
  return {
    viewer: world.author,
    rooms: [`user:${id}`, `followers:user-${id}`],
    actions: {
      rename: () => world.admin.send('PATCH', `users/${id}`, { fullName: unique() }),
      follow: ({ who }) => world[who].send('POST', `followers/user/${id}`),
      unfollow: ({ who }) => world[who].send('DELETE', `followers/user/${id}`),
    },
  };
}

async function directory({ admin, author }) {
  const [group, project] = [unique(), unique()];
  return {
    viewer: author,
    rooms: ['directory'],
    actions: {
      addGroup: () => admin.send('POST', 'groups', { name: group, users: ['author'] }),
      addProject: () => admin.send('POST', 'projects', { name: project, members: ['reviewer'] }),
      hideProject: ({ flag }) => admin.send('PATCH', `projects/${project}`, { private: flag }),
      removeGroup: () => admin.send('DELETE', `groups/${group}`),
    },
  };
}

async function administration({ admin, app }) {
  function knock() {
    const name = unique();
    const identity = { provider: 'oidc', subject: name, name, signedIn: 0 };
    const profile = { identity, email: `${name}@example.com`, isVerified: false };
    return transact(contextFor(app, SYSTEM), (tx) => addNewcomer(tx, profile));
  }
  await knock();
  const [first] = (await admin.get('newcomers')).newcomers;
  return {
    viewer: admin,
    rooms: ['administration', 'health', 'newcomers'],
    actions: {
      knock,
      dismiss: () => admin.send('DELETE', `newcomers/${first.id}`),
      retireWorker: () => admin.send('DELETE', 'queue/workers'),
      addWorker: () => admin.send('POST', 'queue/workers'),
    },
  };
}

/** `kinds` are those of the scenario's rooms. `runs` is its number of random runs, if not one. */
export const SCENARIOS = {
  review: {
    kinds: ['review', 'reviews', 'stream', 'depots', 'dashboard', 'turns', 'inbox', 'wall'],
    stage: review,
    runs: 2,
  },
  change: { kinds: ['change'], stage: change },
  jobs: { kinds: ['jobs', 'job'], stage: jobs },
  drafts: { kinds: ['desk'], stage: drafts },
  stack: { kinds: ['stack', 'overlaps'], stage: stack },
  lists: { kinds: ['viewers', 'views'], stage: lists },
  'walk-through': { kinds: ['tour', 'invites'], stage: walkThrough },
  'test runs': { kinds: ['testruns', 'findings'], stage: testRuns },
  'commit queue': { kinds: ['queue'], stage: commitQueue },
  editing: { kinds: ['edits', 'edit'], stage: editing },
  pairing: { kinds: ['chat', 'trial'], stage: pairing },
  depot: { kinds: ['files', 'locks', 'depots'], stage: depot },
  archive: { kinds: ['archive'], stage: archive },
  mirrors: { kinds: ['mirrors'], stage: mirrors },
  webhooks: { kinds: ['webhooks', 'deliveries'], stage: webhooks },
  profile: { kinds: ['user', 'followers'], stage: profile },
  directory: { kinds: ['directory'], stage: directory },
  administration: { kinds: ['administration', 'health', 'newcomers'], stage: administration },
};
