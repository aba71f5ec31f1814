import * as prng from 'lib0/prng';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { actorFor } from '../../server/access/authenticate.ts';
import { contextFor } from '../../server/core/context.ts';
import { Refusal } from '../../server/core/errors.ts';
import { unique } from '../../server/testing/access/access-requests.ts';
import { sharedServer } from '../../server/testing/test-server.ts';
import { rooms as definitions } from '../../server/wiring/index.ts';
import { Round } from '../../server/wiring/rooms/round.ts';
import { applyEvent } from './reducer.ts';

const world = sharedServer();
const SEED = Number(process.env.SEED ?? 20);
const REFUSED = 'refused';

function roomNamed(name) {
  const definition = definitions[name.split(':')[0]];
  return { name, definition, key: definition.name.exec(name)[1] ?? '' };
}

const viewerFor = async (user) => contextFor(world.app, await actorFor(world.app, user));

/** What someone should see, worked out for them alone and with nothing shared. */
async function truthOf(viewer, room) {
  const { definition, key } = roomNamed(room);
  try {
    await definition.admit(viewer, key);
    return JSON.parse(JSON.stringify(await definition.snapshot(viewer, key)));
  } catch (error) {
    if (error instanceof Refusal) return REFUSED;
    throw error;
  }
}

/** Keeps rooms as the web app does. */
async function watch(person, rooms) {
  const { socket, events } = await person.connect();
  onTestFinished(() => socket.close());
  const states = new Map();
  const outdated = [];
  function subscribe(room) {
    return new Promise((resolve) =>
      socket.emit('subscribe', { room }, ({ snapshot = REFUSED }) =>
        resolve(states.set(room, snapshot)),
      ),
    );
  }
  function retryRefused() {
    for (const [room, state] of states) if (state === REFUSED) subscribe(room);
  }
  socket.on('event', (event) => {
    states.set(event.room, applyEvent(event.room, states.get(event.room), event));
    if (event.type === 'directory.changed') retryRefused();
  });
  socket.on('evicted', ({ room }) => states.set(room, REFUSED));
  socket.on('outdated', ({ room }) => {
    outdated.push(room);
    subscribe(room);
    retryRefused();
  });
  await Promise.all(rooms.map(subscribe));
  return { id: person.id, states, events, outdated };
}

function expectTruth({ id, states }, step) {
  return vi.waitFor(
    async () => {
      const viewer = await viewerFor(id);
      const truths = await Promise.all([...states.keys()].map((room) => truthOf(viewer, room)));
      for (const [index, [room, state]] of [...states].entries()) {
        expect(state, `${room} for ${id} after ${step}`).toEqual(truths[index]);
      }
    },
    { timeout: 20_000, interval: 50 },
  );
}

async function addGroup(users) {
  return (await world.admin.post('groups', { name: unique(), users })).groups[0].id;
}

async function addWorkflow() {
  return (await world.admin.post('workflows', { name: unique(), shared: true })).workflows[0].id;
}

async function addProjectWithReview(settings) {
  const { depot, tree, project } = await world.newProject(settings);
  return { depot, project, review: await tree.propose('Shout', { 'file.txt': 'ONE\n' }) };
}

describe('a change of the directory', () => {
  it('leaves no screen stale, and shows nobody what they may no longer see', async () => {
    const { admin, author, reviewer, visitor } = world;
    const others = await Promise.all(['carol', 'dave'].map((id) => admin.addUser(id)));
    const [inner, outer] = [await addGroup(['reviewer']), await addGroup(['author'])];
    const workflow = await addWorkflow();
    const [{ id: test }] = (
      await admin.post('testdefinitions', { name: 'Lint', url: 'http://ci.invalid', shared: true })
    ).testdefinitions;
    const places = [
      await addProjectWithReview({ workflow, subgroups: [outer] }),
      await addProjectWithReview({ private: true, subgroups: [inner] }),
    ];
    for (const { review } of places) {
      await reviewer.vote(review);
      await admin.post(`reviews/${review}/testruns`, { test: 'lint', status: 'pass' });
    }
    const shared = [
      ...['directory', 'reviews', 'dashboard', 'depots', 'stream:global', `wall:group-${outer}`],
      ...places.flatMap(({ review, project, depot }) => [
        `review:${review}`,
        `testruns:${review}/1`,
        `desk:reviews/${review}`,
        `stream:project-${project}`,
        `queue:${depot}`,
      ]),
    ];
    const watchers = await Promise.all(
      [author, reviewer, ...others, visitor].map((person) =>
        watch(person, [...shared, `turns:${person.id}`, `inbox:${person.id}`]),
      ),
    );

    const random = prng.create(SEED);
    const oneOf = (...choices) => prng.oneOf(random, choices);
    const flag = () => prng.bool(random);
    const users = () => ['author', ...['reviewer', 'carol', 'dave'].filter(flag)];
    const group = () => `swarm-group-${oneOf(inner, outer)}`;
    const editGroup = (edit) => ['PATCH', `groups/${oneOf(inner, outer)}`, edit];
    const editProject = (edit, { project } = oneOf(...places)) => [
      'PATCH',
      `projects/${project}`,
      edit,
    ];
    const editDepot = (part, edit) => ['PUT', `depots/${oneOf(...places).depot}/${part}`, edit];
    const edits = {
      describeGroup: () => editGroup({ description: unique() }),
      renameGroup: () => editGroup({ name: unique() }),
      groupOwners: () => editGroup({ owners: users() }),
      groupMembers: () => editGroup({ users: users().slice(-2) }),
      nestGroups: () => ['PATCH', `groups/${outer}`, { subgroups: [inner].filter(flag) }],
      describeProject: () => editProject({ description: unique() }),
      renameProject: () => editProject({ name: unique() }),
      projectMembers: () => editProject({ members: users(), subgroups: [inner].filter(flag) }),
      privacy: () => editProject({ private: flag() }),
      votes: () => editProject({ minimumUpVotes: oneOf(0, 1, 2, 3) }),
      retained: () =>
        editProject({
          defaults: { reviewers: { [group()]: { required: flag() } } },
          retainDefaultReviewers: flag(),
        }),
      moderators(place = oneOf(...places)) {
        const branch = { name: 'Main', paths: `//${place.depot}/main/...` };
        return editProject({ branches: [{ ...branch, moderators: users().slice(-1) }] }, place);
      },
      newProject: () => ['POST', 'projects', { name: unique(), members: users(), private: flag() }],
      countedVotes: () => [
        'PUT',
        `workflows/${workflow}`,
        { name: unique(), shared: true, counted_votes: { rule: oneOf('anyone', 'members') } },
      ],
      rules: () =>
        editDepot('rules', {
          rules: [{ branch: 'main', approvals: oneOf(0, 1, 2), bypass: [group()] }].filter(flag),
        }),
      requiredTest: () => editDepot('rules', { rules: [{ branch: 'main', tests: [test] }] }),
      renameTest: () => [
        'PUT',
        `testdefinitions/${test}`,
        { name: unique(), url: 'http://ci.invalid', shared: true },
      ],
      depotAccess: () =>
        editDepot('access', {
          readers: oneOf(null, [group()]),
          writers: oneOf(null, users()),
          requireLogin: flag(),
        }),
      role: () => ['PATCH', 'users/dave', { role: oneOf('user', 'admin', 'super') }],
    };
    const order = Object.entries(edits)
      .map((edit) => ({ edit, rank: prng.real53(random) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ edit }) => edit);
    order.push(['deleteProject', () => ['DELETE', `projects/${places[0].project}`]]);

    for (const [name, edit] of order) {
      await admin.call(...edit());
      // A comment sends its review anew, which would hide a stale one. So only some steps have one.
      const secret = `Secret ${unique()}`;
      const { review } = oneOf(...places);
      if (prng.real53(random) < 0.4) await admin.comment(review, secret);

      for (const { id, states, events } of watchers) {
        await expectTruth({ id, states }, name);
        const sent = JSON.stringify(events.splice(0));
        if (states.get(`review:${review}`) === REFUSED) expect(sent).not.toContain(secret);
      }
    }
  }, 120_000);

  it('outdates only the rooms that it shows in, and reaches the directory as events', async () => {
    const { admin, reviewer } = world;
    const { id, depot } = await world.newReview();
    const rooms = ['directory', 'reviews', 'dashboard', 'depots', 'turns:reviewer'];
    const ofReview = [
      `findings:${id}/1`,
      `desk:reviews/${id}`,
      `overlaps:${depot}`,
      `review:${id}`,
    ];
    const { states, outdated } = await watch(reviewer, [...rooms, ...ofReview]);
    await admin.addUser('erin');

    const group = await addGroup(['admin']);
    await admin.call('PATCH', `groups/${group}`, { description: 'Others', users: ['erin'] });
    const { project } = await world.newProject({ subgroups: [group] });
    await admin.call('PATCH', `projects/${project}`, { minimumUpVotes: 2 });
    await admin.post('projects', { name: 'Unheard of', members: ['erin'], private: true });
    await admin.call('PUT', `workflows/${await addWorkflow()}`, { name: unique() });
    await admin.call('PUT', `depots/${depot}/rules`, { rules: [{ branch: 'main', approvals: 2 }] });

    await expect
      .poll(() => states.get(`review:${id}`).review.blockers.map(({ kind }) => kind))
      .toContain('approvals');
    expect(outdated).toEqual([`review:${id}`]);
    const { groups, projects } = states.get('directory');
    expect(groups).toContainEqual(expect.objectContaining({ id: group, description: 'Others' }));
    expect(projects).toContainEqual(expect.objectContaining({ id: project, minimumUpVotes: 2 }));
    expect(JSON.stringify(projects)).not.toContain('Unheard of');
  });
});

describe('a change of one review’s audience or branch', () => {
  it('leaves no screen stale, and outdates nothing for someone who reads another', async () => {
    const { admin, author, reviewer } = world;
    const { depot, tree } = await world.newDepot({ 'file.txt': 'one\n' });
    await tree.git('push', 'origin', 'HEAD:refs/heads/rel', 'HEAD:refs/heads/next');
    const branches = [{ name: 'Secret', paths: `//${depot}/rel/...` }];
    const secret = { name: unique(), members: ['author'], private: true, branches };
    const [{ id: project }] = (await admin.post('projects', secret)).projects;
    const id = await tree.propose('Shout', { 'file.txt': 'ONE\n' });
    await author.post(`reviews/${id}/participants`, { participants: ['reviewer'] });
    const context = { file: `//${depot}/main/file.txt`, rightLine: 1 };
    await author.post(`reviews/${id}/comments`, { body: 'Over to @reviewer', context });
    await author.post('edits', { review: id, path: 'file.txt' });
    const other = await world.newReview();

    const pageOf = (review, user) => [
      ...['directory', 'depots', 'mirrors', `turns:${user}`, `inbox:${user}`, `invites:${user}`],
      ...[`review:${review}`, `findings:${review}/1`, `testruns:${review}/1`, `tour:${review}`],
      ...[`desk:reviews/${review}`, `chat:reviews/${review}`, `stream:review-${review}`],
    ];
    const lists = ['reviews', 'dashboard', 'edits', 'viewers', 'stream:global', 'wall:global'];
    const concerned = await Promise.all(
      [author, reviewer].map((one) => watch(one, [...pageOf(id, one.id), ...lists])),
    );
    const bystander = await watch(await admin.addUser('ivy'), pageOf(other.id, 'ivy'));
    const [, outsider] = concerned;
    const expectCurrent = async (step) => {
      for (const watcher of [...concerned, bystander]) await expectTruth(watcher, step);
    };
    await expectCurrent('the start');
    expect(outsider.states.get('turns:reviewer').reviews).toContain(id);

    await author.call('PUT', `reviews/${id}/branch`, { branch: 'next' });
    await expectCurrent('a retarget');
    expect(outsider.outdated.filter((room) => lists.includes(room))).toEqual([]);

    await author.call('PUT', `reviews/${id}/branch`, { branch: 'rel' });
    await expectCurrent('a retarget into a private project');
    expect(outsider.states.get(`review:${id}`)).toBe(REFUSED);

    await admin.post(`projects/${project}/release`, { review: id });
    await expectCurrent('a release');
    expect(bystander.outdated).toEqual([]);

    await admin.call('DELETE', `reviews/${id}`);
    await expectCurrent('an erasure');
    expect(bystander.outdated.sort()).toEqual(['inbox:ivy', 'invites:ivy', 'turns:ivy']);
  });
});

describe('a round', () => {
  it('gives one snapshot to viewers who are alike, and their own to anyone it names', async () => {
    const { id } = await world.newReview();
    for (const user of ['fay', 'gus', 'hal']) await world.admin.addUser(user);
    await world.author.comment(id, 'Over to @hal');
    const room = roomNamed(`review:${id}`);
    const users = ['author', 'fay', 'hal', 'gus', 'admin', null];
    const viewers = await Promise.all(users.map(viewerFor));

    const snapshots = [];
    await world.app.database.snapshot(async (db, time) => {
      const round = await Round.open(world.app, db, time);
      for (const viewer of viewers) snapshots.push(await round.snapshot(viewer, room));
    });
    expect(snapshots.map((one) => snapshots.indexOf(one))).toEqual([0, 1, 2, 1, 4, 5]);
    expect(snapshots).toEqual(await Promise.all(viewers.map((one) => truthOf(one, room.name))));
  });
});
