import { setMaxListeners } from 'node:events';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, linesOf } from '../../harness/depot.ts';
import { Editor, type SharedFile } from '../../harness/editor.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns, median, percentile } from '../figures.ts';
import { atRate, Deliveries } from '../live/deliveries.ts';
import { startRelay } from '../live/relays.ts';
import { addPeople, nth } from '../live/team.ts';

const EDITORS = 20;
const TEXT = linesOf(5000);
/** Everybody types at once, at 60 words a minute. */
const PER_SECOND = EDITORS * 5;
const KEYSTROKES = 1000;

type Round = () => Promise<number[]>;

/** Connects the editors, and returns a function that makes them type. */
async function seat(
  lifetime: Lifetime,
  people: Pick<Account, 'url' | 'authorization'>[],
  file: SharedFile,
): Promise<Round> {
  const deliveries = new Deliveries();
  const editors: Editor[] = [];
  for (const [index, person] of people.entries()) {
    const editor = await Editor.join(lifetime, person, file);
    // The relay starts empty.
    if (editor.text.length === 0) editor.text.insert(0, TEXT);
    editor.moveTo(index / EDITORS);
    editor.onKeystroke(deliveries.receiver());
    editors.push(editor);
  }
  return async () => {
    await atRate(
      PER_SECOND,
      (index) => index < KEYSTROKES,
      (index) => nth(editors, index).type(deliveries.send(EDITORS - 1)),
    );
    return deliveries.collectAll();
  };
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  // Each client listens for the end of the process.
  setMaxListeners(3 * EDITORS, process);
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    await addDepot(lifetime, admin, { name: 'app', base: { 'long.ts': TEXT }, changes: [] });
    const path = '//app/main/long.ts';
    const { edits } = await admin.call<{ edits: [{ id: string }] }>('POST', 'edits', { path });
    const file = { edit: edits[0].id, path };

    const people = await addPeople(waggle, EDITORS);
    const url = await startRelay(lifetime, 'yjs-relay');
    const strangers = people.map(() => ({ url, authorization: '' }));
    const rounds = [
      await seat(lifetime, people, file),
      await seat(lifetime, strangers, file),
    ] as const;
    // The first round only warms up.
    await inTurns(1, ...rounds);
    const [own, relayed] = await inTurns(runs, ...rounds);

    const figure = (work: string, of: (delays: number[]) => number): Figure => ({
      work: `Keystroke to partner, ${EDITORS} editors in 5,000 lines, ${work}`,
      measured: { of: 'Waggle', unit: 'ms', values: own.map(of) },
      baseline: { of: 'y-protocols relay', unit: 'ms', values: relayed.map(of) },
    });
    yield { ...figure('p99', (delays) => percentile(delays, 0.99)), goal: 1.5 };
    yield figure('median', median);
  } finally {
    await lifetime.end();
  }
}
