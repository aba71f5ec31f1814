import { once } from 'node:events';
import * as prng from 'lib0/prng';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { bytesOf } from '../../models/db/schemas/editing.ts';
import { documentOf } from '../../models/rules/editing/documents.ts';
import { Receipts } from '../../models/rules/editing/receipts.ts';
import { contextFor, SYSTEM } from '../../server/core/context.ts';
import { freeLapsedSeats, sweepEdits } from '../../server/features/editing/index.ts';
import { emptyDatabaseUrl } from '../../server/testing/databases.ts';
import { edit, join } from '../../server/testing/editing.ts';
import { PASSWORD, Person } from '../../server/testing/person.ts';
import { scratchFolder } from '../../server/testing/scratch.ts';
import { sharedServer, startTestServer } from '../../server/testing/test-server.ts';
import { documentsUrl } from '../../server/testing/typist.ts';
import { WaggleProcess } from '../../server/testing/waggle-process.ts';

const world = sharedServer({ limits: { editor_bytes: 256 * 1024 } });
const SHELVE = { action: 'shelve', description: 'Edited' };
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

  it('tells a client not to come back with a message that is too large to read', async () => {
    const socket = connect(world.reviewer, (await newEdit()).id);
    await once(socket, 'open');
    // Only the header of a masked frame of 256 MB.
    socket._socket.write(Buffer.from('82ff000000001000000000000000', 'hex'));
    expect((await once(socket, 'close'))[0]).toBe(4413);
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

describe('a keystroke', () => {
  /** Holds up a server's writes to a document, as a slow disk would, until the result is called. */
  function stallWrites({ app }, id) {
    let release: () => void;
    const stalled = new Promise<void>((resolve) => (release = resolve));
    void app.mutex.run(`edit ${id}`, () => stalled);
    onTestFinished(release);
    return release;
  }

  /** An edit in which the typist is an author already, and a partner in the same process. */
  async function pair(server = world) {
    const open = await newEdit(new Person(server.url, 'author'));
    const partner = await join(new Person(server.url, 'reviewer'), open.id);
    const receipts = new Receipts(open.typist.provider);
    open.replace('one', 'first');
    await receipts.whenStored();
    const sees = (text) => eventually(() => expect(partner.read(open.file)).toBe(text));
    return { ...open, partner, receipts, sees };
  }

  /** Once the partner has a later cursor move, the server has handled all that came before. */
  async function roundTrip({ typist, partner }) {
    const mark = Math.random();
    typist.provider.awareness.setLocalStateField('mark', mark);
    const seen = () => partner.provider.awareness.getStates().get(typist.doc.clientID)?.mark;
    await eventually(() => expect(seen()).toBe(mark));
  }

  it('reaches a partner before it is stored, and gets its receipt only afterwards', async () => {
    const open = await pair();
    const release = stallWrites(world, open.id);
    open.replace('two', 'second');
    const onReceipt = vi.fn();
    void open.receipts.whenStored().then(onReceipt);
    await open.sees('first\nsecond\n');
    await roundTrip(open);
    expect(onReceipt).not.toHaveBeenCalled();
    release();
    await eventually(() => expect(onReceipt).toHaveBeenCalled());
  });

  it('is shown only once its typist is stored as an author', async () => {
    const open = await pair();
    const release = stallWrites(world, open.id);
    open.partner.replace(open.file, 'two', 'theirs');
    await roundTrip({ typist: open.partner, partner: open.typist });
    expect(open.read()).toBe('first\ntwo\n');
    release();
    await eventually(() => expect(open.read()).toBe('first\ntheirs\n'));
  });

  it('is sent again if its write fails, even by a partner alone', async () => {
    const open = await pair();
    const release = stallWrites(world, open.id);
    const { documentUpdates } = world.app.database.tables;
    vi.spyOn(documentUpdates, 'insertBatch').mockRejectedValueOnce(new Error('A test failure'));
    open.replace('two', 'second');
    await open.sees('first\nsecond\n');
    open.typist.leave();
    release();
    await new Receipts(open.partner.provider).whenStored();
    expect(open.partner.closeCodes).toEqual([1012]);
    expect((await world.author.post(`edits/${open.id}/save`, SHELVE)).change).toBeGreaterThan(0);
    const rows = await documentUpdates.find({ document: open.id });
    expect(documentOf(rows.map(bytesOf)).getText(open.file).toString()).toBe('first\nsecond\n');
  });

  it('that another process has relayed, but not stored, is in a save that names no snapshot', async () => {
    const { data, mongo_url } = world.app.settings;
    const second = await startTestServer({ mongo_url }, data);
    onTestFinished(second.stop);
    const open = await pair(second);
    const stored = () => world.app.database.tables.edits.findOne({ id: open.id });
    await eventually(async () => expect((await stored()).people).toHaveLength(2));
    const release = stallWrites(second, open.id);
    open.replace('first\n', '');
    await open.sees('two\n');

    const saving = world.author.post(`edits/${open.id}/save`, SHELVE);
    await eventually(async () => expect((await stored()).flushes).toHaveLength(1));
    release();
    const { files } = await world.author.get(`changes/${(await saving).change}/files`);
    expect(files).toMatchObject([{ added: 0, removed: 1 }]);
    expect(await stored()).toMatchObject({ flushes: [], late: [] });
  });

  it("that passes the editor's limit is refused for good, and stays with its typist", async () => {
    const open = await pair();
    const paste = 'x'.repeat(world.app.settings.limits.editor_bytes);
    open.replace('two', paste);
    await eventually(() => expect(open.typist.closeCodes).toEqual([4413]));
    expect(open.typist.provider.shouldConnect).toBe(false);
    open.typist.provider.connect();
    await eventually(() => expect(open.typist.closeCodes).toEqual([4413, 4413]));
    expect(open.partner.read(open.file)).toBe('first\ntwo\n');

    open.replace(paste, 'less');
    open.typist.provider.connect();
    await open.sees('first\nless\n');
  });
});

describe('five stock clients', () => {
  it('edit, drop and reconnect across a kill -9, and converge with no keystroke lost', async () => {
    const env = { WAGGLE_MONGO_URL: emptyDatabaseUrl(), WAGGLE_ADMIN_PASSWORD: PASSWORD };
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

    // What has a receipt is on disk, with nobody left to bring it back.
    await Promise.all(typists.map(({ provider }) => new Receipts(provider).whenStored()));
    await crash(() => typists.map((typist) => typist.leave()));
    expect((await join(admin, id)).read(file)).toBe(text);
  }, 90_000);
});
