import type { WebSocket } from 'ws';
import type { View } from '../../../models/contracts/reviews/presence.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns, median, percentile } from '../figures.ts';
import { atRate, Deliveries } from '../live/deliveries.ts';
import { startRelay } from '../live/relays.ts';
import { addPeople, nth } from '../live/team.ts';
import { emit, watchRelay, watchReview } from '../live/watchers.ts';

const FOLLOWERS = 50;
/** As often as the app sends while its reader scrolls. */
const PER_SECOND = 25;
const MOVES = 200;
const file = '//app/main/src/components/Toolbar.tsx';
const NUMBERED = /"comment":(\d+)/;

/** The move's number travels as the comment. */
function viewAt(number: number): View {
  const rightLine = number + 1;
  return {
    compared: 'v1',
    tab: 'files',
    top: { file, rightLine, hidden: 0.5 },
    focus: { file, rightLine: rightLine + 20 },
    runs: [{ file, first: { rightLine }, last: { rightLine: rightLine + 50 } }],
    comment: number,
  };
}

/** Waggle passes on only the latest of the views that a stall has bunched, which stands for them. */
function hearMoves(socket: WebSocket, receive: (number: number) => void): void {
  let next = 0;
  socket.on('message', (data) => {
    const number = Number(NUMBERED.exec(String(data))?.[1] ?? -1);
    while (next <= number) receive(next++);
  });
}

async function round(leader: WebSocket, room: string, deliveries: Deliveries): Promise<number[]> {
  await atRate(
    PER_SECOND,
    (index) => index < MOVES,
    () => emit(leader, 'view', { room, view: viewAt(deliveries.send(FOLLOWERS)) }),
  );
  return deliveries.collectAll();
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const review = nth(await addSmallReviews(lifetime, admin, 1), 0);
    const room = `review:${review}`;
    const url = await startRelay(lifetime, 'view-relay');
    const ignore = (): void => {};

    const [own, relayed] = [new Deliveries(), new Deliveries()];
    for (const person of await addPeople(waggle, FOLLOWERS)) {
      const socket = await watchReview(lifetime, person, review, ignore);
      emit(socket, 'presence', { room, file, typing: null, following: admin.user });
      hearMoves(socket, own.receiver());
      hearMoves(await watchRelay(lifetime, url, ignore), relayed.receiver());
    }
    const leader = await watchReview(lifetime, admin, review, ignore);
    emit(leader, 'presence', { room, file, typing: null, presenting: true });
    const sender = await watchRelay(lifetime, url, ignore);

    const rounds = [() => round(leader, room, own), () => round(sender, room, relayed)] as const;
    // The first round only warms up.
    await inTurns(1, ...rounds);
    const [measured, baseline] = await inTurns(runs, ...rounds);

    const figure = (work: string, of: (delays: number[]) => number): Figure => ({
      work: `A leader's move reaches ${FOLLOWERS} followers, ${work}`,
      measured: { of: 'Waggle', unit: 'ms', values: measured.map(of) },
      baseline: { of: 'ws relay', unit: 'ms', values: baseline.map(of) },
    });
    yield { ...figure('p99', (delays) => percentile(delays, 0.99)), goal: 1.5 };
    yield figure('median', median);
  } finally {
    await lifetime.end();
  }
}
