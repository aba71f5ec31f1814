import * as prng from 'lib0/prng';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { conflictsIn, resolution } from '../../../../models/rules/editing/conflict-markers.ts';
import { includesAll, snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { rewriteText } from '../../../../models/rules/editing/rewrites.ts';
import { join } from '../../../testing/editing.ts';
import { freePort } from '../../../testing/free-port.ts';
import { seeds } from '../../../testing/runs.ts';
import { startTestServer } from '../../../testing/test-server.ts';
import { readDocument } from './updates.ts';

// A line is two slots, such as `[7a:0] [7b:0]`. People and pushes replace the values with runs of
// their own, so a run that has left its neighbours makes a malformed line.
const SLOT = /\[(\d+[ab]):(\w+)\]/g;
const SOUND_LINE = /^(\[(\d+)a:(0|[TP]\d+z)\] \[\2b:(0|[TP]\d+z)\]|[<>]{7} [\w ]+|={7}|)$/;
const lineOf = (number) => `[${number}a:0] [${number}b:0]\n`;

const LINES = 12;
const STEPS = 40;
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

let server: Awaited<ReturnType<typeof startTestServer>>;
const people = [];
beforeAll(async () => {
  server = await startTestServer({ port: await freePort() });
  for (const name of ['ann', 'bob', 'cy']) people.push(await server.admin.addUser(name));
});
afterAll(() => server.stop());

async function restart() {
  const { data, mongo_url, port } = server.app.settings;
  await server.stop();
  server = await startTestServer({ mongo_url, port }, data);
}

class Pairing {
  /** By slot, the runs that were typed and that nobody has chosen to drop. */
  typed = new Map();
  usedSlots = new Set();
  count = LINES;

  static async start(seed) {
    const lines = Array.from({ length: LINES }, (_, index) => lineOf(index));
    const depot = `pairing${seed}`;
    const tree = await server.admin.addDepotFor(people[0], depot, { 'a.txt': lines.join('') });
    const key = `//${depot}/main/a.txt`;
    const [{ id }] = (await people[0].post('edits', { path: key })).edits;
    const typists = await Promise.all(people.map((person) => join(person, id)));
    // It never leaves, so what it holds is what the server holds.
    const witness = await join(server.admin, id);
    // No file may hold this character, so a save merges, is refused, and leaves the edit open.
    const { files } = (await people[0].post(`edits/${id}/files`, { path: 'brake' })).edits[0];
    witness.replace(files[1].key, '', '\0');
    const parts = { random: prng.create(seed), lines, tree, key, id, typists, witness };
    return Object.assign(new Pairing(), parts, { brake: files[1].key });
  }

  /** Waits until the server has all that is connected, and has passed it on. */
  settle() {
    const online = this.typists.filter(({ provider }) => provider.shouldConnect);
    return eventually(() => {
      for (const { provider, doc } of [this.witness, ...online]) {
        expect(provider.synced && snapshotOf(doc)).toBe(snapshotOf(this.witness.doc));
      }
    });
  }

  type(typist) {
    const free = [...typist.read(this.key).matchAll(SLOT)].filter(
      ([, slot]) => !this.usedSlots.has(slot),
    );
    if (free.length === 0) return;
    const { 1: slot, 2: value, index } = prng.oneOf(this.random, free);
    const run = `T${this.count++}z`;
    const text = typist.doc.getText(this.key);
    text.delete(index + slot.length + 2, value.length);
    text.insert(index + slot.length + 2, run);
    this.usedSlots.add(slot);
    this.typed.set(slot, run);
  }

  press(typist) {
    const conflicts = conflictsIn(typist.read(this.key));
    if (conflicts.length === 0) return;
    const conflict = prng.oneOf(this.random, conflicts);
    const kept = prng.oneOf(this.random, ['ours', 'theirs', 'both']);
    const dropped = { ours: conflict.theirs, theirs: conflict.ours, both: '' }[kept];
    for (const [, slot, value] of dropped.matchAll(SLOT)) {
      if (this.typed.get(slot) === value) this.typed.delete(slot);
    }
    rewriteText(typist.doc.getText(this.key), resolution(conflict, kept));
  }

  async pushAndMerge() {
    const { lines, random } = this;
    for (let change = 0; change < 2; change++) {
      const at = prng.uint32(random, 0, lines.length - 1);
      const roll = prng.real53(random);
      if (roll < 0.2) lines.splice(at, 1);
      else if (roll < 0.4) lines.splice(at, 0, lineOf(this.count++));
      else
        lines[at] = lines[at].replace(
          roll < 0.7 ? /(?<=a:)\w+/ : /(?<=b:)\w+/,
          `P${this.count++}z`,
        );
    }
    await this.tree.commit('Meanwhile', { 'a.txt': lines.join('') });
    await this.tree.push('refs/heads/main');
    expect([400, 409]).toContain((await this.save()).status);
    await this.awaitMerge();
  }

  /** A merge that is stored may still be on its way to the windows. */
  async awaitMerge() {
    const stored = snapshotOf(await readDocument(server.app, this.id));
    await eventually(() => expect(includesAll(snapshotOf(this.witness.doc), stored)).toBe(true));
  }

  /** Keeps both sides of every conflict, and returns what lands. */
  async submit() {
    const { witness, key, id, brake, tree } = this;
    await server.admin.call('DELETE', `edits/${id}/files?${new URLSearchParams({ key: brake })}`);
    for (let attempt = 0; attempt < 2; attempt++) {
      for (const conflict of conflictsIn(witness.read(key)).reverse()) {
        rewriteText(witness.doc.getText(key), resolution(conflict, 'both'));
      }
      await this.settle();
      if ((await this.save()).status === 200) break;
      // Pushes that came while a conflict was open are merged only now.
      await this.awaitMerge();
    }
    await tree.git('fetch', 'origin', 'main');
    return tree.git('show', 'FETCH_HEAD:a.txt');
  }

  save() {
    const body = {
      action: 'submit',
      description: 'Paired',
      snapshot: snapshotOf(this.witness.doc),
    };
    return server.admin.send('POST', `edits/${this.id}/save`, body);
  }

  async step() {
    const typist = prng.oneOf(this.random, this.typists);
    const roll = prng.real53(this.random);
    if (roll < 0.35) this.type(typist);
    else if (roll < 0.55) typist.provider.disconnect();
    else if (roll < 0.67) typist.provider.connect();
    else if (roll < 0.85) this.press(typist);
    else await this.pushAndMerge();
    await this.settle();
  }
}

function expectWhole(text, typed) {
  expect(text.split('\n').filter((line) => !SOUND_LINE.test(line))).toEqual([]);
  for (const [slot, run] of typed) expect(text).toContain(`[${slot}:${run}]`);
  expect(conflictsIn(text)).toHaveLength(text.split(/^<{7}/m).length - 1);
}

describe('random pairing, with partners going offline, pushes, conflict buttons and restarts', () => {
  it.each(seeds(1))(
    'leaves every typed run between its neighbours (seed %i)',
    async (seed) => {
      const pairing = await Pairing.start(seed);
      const { typists, witness, key, random } = pairing;
      const restartAt = prng.uint32(random, 0, STEPS - 1);
      for (let step = 0; step < STEPS; step++) {
        if (step === restartAt) await restart();
        await pairing.step();
        expectWhole(witness.read(key), []);
      }
      for (const { provider } of typists) provider.connect();
      await pairing.settle();
      expectWhole(witness.read(key), pairing.typed);
      expectWhole(await pairing.submit(), pairing.typed);
    },
    60_000,
  );
});
