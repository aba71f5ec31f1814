import { once } from 'node:events';
import * as prng from 'lib0/prng';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { contextFor, SYSTEM } from '../../server/core/context.ts';
import { freeLapsedSeats, sweepEdits } from '../../server/features/editing/index.ts';
import { edit, join } from '../../server/testing/editing.ts';
import { PASSWORD, Person } from '../../server/testing/person.ts';
import { scratchFolder } from '../../server/testing/scratch.ts';
import { newDatabaseUrl, sharedServer, startTestServer } from '../../server/testing/test-server.ts';
import { documentsUrl } from '../../server/testing/typist.ts';
import { WaggleProcess } from '../../server/testing/waggle-process.ts';

const world = sharedServer();
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

async function newEdit(person = world.author) {
  const { depot } = await world.newDepot({ 'a.txt': 'one\ntwo\n' });
  const file = `//${depot}/main/a.txt`;
  return { file, ...(await edit(person, file)) };
}

function connect(person, id, headers = {}) {
  return new WebSocket(`${documentsUrl(person)}/${id}`, {
    headers: { ...person.headers, ...headers },
  });
}

async function refusalOf(socket) {
  const [error] = await once(socket, 'error');
  return Number(/\d+$/.exec(error.message));
}

describe('a document', () => {
  it('admits only writers, from no page or one of this site', async () => {
    const { id } = await newEdit();
    expect(await refusalOf(connect(world.visitor, id))).toBe(401);
    expect(await refusalOf(connect(new Person(world.url, 'author', 'wrong'), id))).toBe(401);
    expect(await refusalOf(connect(world.author, id, { Origin: 'https://example.com' }))).toBe(403);
    expect(await refusalOf(connect(world.author, 'none'))).toBe(404);
  });

  it('closes at once for someone who loses access, and for nobody else', async () => {
    const { id, typist } = await newEdit();
    const [token] = (await world.reviewer.post('tokens', { name: 'pairing' })).tokens;
    const guest = await join(new Person(world.url, 'reviewer', token.token), id);
    await world.reviewer.call('DELETE', `tokens/${token.id}`);
    await eventually(() => expect(guest.closeCodes).toEqual([4401]));
    expect(typist.closeCodes).toEqual([]);
  });

  it.each([
    ['an empty message', []],
    ['an unknown type', [99]],
    ['an update cut short', [0, 2, 40, 1, 1]],
    ['an update of noise', [0, 2, 4, 255, 255, 255, 255]],
    ['a state vector of noise', [0, 0, 2, 9, 255]],
    ['awareness that is no JSON', [1, 5, 1, 7, 1, 1, 123]],
  ])('closes only the connection that sends %s', async (_name, bytes) => {
    const { id, file, typist, replace } = await newEdit();
    const socket = connect(world.reviewer, id);
    await once(socket, 'open');
    socket.send(Buffer.from(bytes));
    expect((await once(socket, 'close'))[0]).toBe(4400);

    replace('two', 'still here');
    const later = await join(world.reviewer, id);
    await eventually(() => expect(later.read(file)).toBe('one\nstill here\n'));
    expect(typist.closeCodes).toEqual([]);
  });

  it('shows people to each other again as soon as one reconnects', async () => {
    const { id, typist } = await newEdit();
    const partner = await join(world.reviewer, id);
    for (const round of [partner, typist, partner]) {
      await vi.waitFor(
        () => expect([typist.others(), partner.others()]).toEqual([['reviewer'], ['author']]),
        { timeout: 5000 },
      );
      round.provider.disconnect();
      await eventually(() => expect([typist.others(), partner.others()]).toEqual([[], []]));
      round.provider.connect();
    }
  });

  it('is compacted when everyone has left, and is listed with its people meanwhile', async () => {
    const { id, file, typist, replace } = await newEdit();
    const wall = await world.visitor.connect();
    onTestFinished(() => wall.socket.close());
    const { snapshot } = await wall.subscribe('edits');
    const listed = () =>
      [...snapshot.edits, ...wall.events.map(({ data }) => data.edit)].findLast(
        (one) => one.id === id,
      );
    replace('two', 'secret');
    replace('secret', 'kept');
    await eventually(() =>
      expect(listed()).toMatchObject({ people: ['author'], authors: ['author'] }),
    );

    typist.leave();
    const rows = () => world.app.database.tables.documentUpdates.find({ document: id });
    await eventually(async () => expect(await rows()).toHaveLength(1));
    expect((await rows())[0].update.toString()).not.toContain('secret');
    await eventually(() => expect(listed().people).toEqual([]));
    expect((await join(world.reviewer, id)).read(file)).toBe('one\nkept\n');
  });

  it("loses a dead process's people, and is swept only if it holds no unfinished work", async () => {
    const edits = [await newEdit(), await newEdit(), await newEdit()];
    const [typed, discarded] = edits;
    typed.replace('two', '2');
    await world.author.call('DELETE', `edits/${discarded.id}`);
    await eventually(async () => expect((await typed.current()).authors).toEqual(['author']));
    for (const { typist, current } of edits) {
      await eventually(async () => expect((await current()).revision).toBeGreaterThan(1));
      typist.leave();
      await eventually(async () => expect((await current()).people).toEqual([]));
    }

    const system = contextFor(world.app, SYSTEM);
    const seats = [{ process: 'dead', users: ['reviewer'], until: new Date(0) }];
    await system.db.edits.update({ id: typed.id }, { $set: { seats, people: ['reviewer'] } });
    await freeLapsedSeats(system);
    expect((await typed.current()).people).toEqual([]);

    const all = { id: { $in: edits.map(({ id }) => id) } };
    await system.db.edits.updateAll(all, { $set: { updated: 0 } });
    await sweepEdits(system);
    expect(await system.db.edits.find(all)).toMatchObject([{ id: typed.id }]);
    expect(await system.db.documentUpdates.count({ document: discarded.id })).toBe(0);
  });

  it('is shared between two processes, and saved by the one that the typing did not go to', async () => {
    const { data, mongo_url } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    onTestFinished(second.stop);
    const { id, file, typist, replace, read } = await newEdit();
    const far = await edit(new Person(second.url, 'reviewer'), file);
    await eventually(() =>
      expect([typist.others(), far.typist.others()]).toEqual([['reviewer'], ['author']]),
    );

    far.replace('one', 'far');
    replace('two', 'near');
    await eventually(() => expect([read(), far.read()]).toEqual(Array(2).fill('far\nnear\n')));

    far.typist.provider.disconnect();
    far.replace('far\n', '');
    const saving = far.save('shelve');
    await eventually(() => expect(typist.others()).toEqual([]));
    far.typist.provider.connect();
    const { change } = (await saving).json.data;
    expect((await world.author.get(`changes/${change}/files`)).files).toMatchObject([
      { added: 1, removed: 2 },
    ]);
    expect((await world.author.get(`edits/${id}`)).edits[0].authors.sort()).toEqual([
      'author',
      'reviewer',
    ]);
  });
});

describe('five stock clients', () => {
  it('edit, drop and reconnect across a kill -9, and converge with no keystroke lost', async () => {
    const env = { WAGGLE_MONGO_URL: newDatabaseUrl(), WAGGLE_ADMIN_PASSWORD: PASSWORD };
    const data = scratchFolder();
    const serve = (port) => new WaggleProcess(['serve', '--data', data, '--port', port], env);
    let server = serve('0');
    onTestFinished(() => server.stop());
    const { origin, port } = await server.link();
    const admin = new Person(origin, 'admin');
    await admin.addDepot('d', { 'a.txt': 'base\n' });
    const file = '//d/main/a.txt';
    const [{ id }] = (await admin.post('edits', { path: file })).edits;
    const typists = [];
    for (const name of ['a', 'b', 'c', 'd', 'e'])
      typists.push(await join(await admin.addUser(name), id));

    // Each key types a character of its own, so that a lost or doubled one shows.
    const random = prng.create(4);
    const expected = new Set('base\n');
    let next = 0x4e00;
    async function typeFor(steps) {
      for (let step = 0; step < steps; step++) {
        const { doc, provider } = prng.oneOf(random, typists);
        const text = doc.getText(file);
        const [roll, place] = [prng.real53(random), prng.real53(random)];
        const at = Math.floor(place * text.length);
        if (roll < 0.04) provider.disconnect();
        else if (roll < 0.2) provider.connect();
        else if (roll < 0.35 && text.toString().charCodeAt(at) >= 0x4e00) {
          expected.delete(text.toString()[at]);
          text.delete(at, 1);
        } else {
          expected.add(String.fromCharCode(next));
          text.insert(at, String.fromCharCode(next++));
        }
        // A round trip lets messages pass between the keys.
        await fetch(`${origin}/healthz`).catch(() => null);
      }
    }
    async function converged() {
      for (const { provider } of typists) provider.connect();
      await eventually(() => {
        const texts = typists.map((typist) => typist.read(file));
        expect([...texts[0]].sort()).toEqual([...expected].sort());
        expect(new Set(texts).size).toBe(1);
        expect(typists.map((typist) => typist.others().length)).toEqual([4, 4, 4, 4, 4]);
      });
      return typists[0].read(file);
    }
    async function crash(meanwhile) {
      await server.stop('SIGKILL');
      await meanwhile();
      server = serve(port);
      await server.link();
    }

    await typeFor(200);
    await Promise.all([typeFor(50), crash(() => typeFor(100))]);
    await typeFor(200);
    const text = await converged();

    // What they all saw is on disk, with nobody left to bring it back.
    await crash(() => typists.map((typist) => typist.leave()));
    expect((await join(admin, id)).read(file)).toBe(text);
  }, 90_000);
});
