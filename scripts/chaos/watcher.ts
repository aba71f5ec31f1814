import { isDeepStrictEqual } from 'node:util';
import { io, type Socket } from 'socket.io-client';
import { applyEvent } from '../../client/sync/reducer.ts';
import type {
  ClientMessages,
  RoomRefusal,
  ServerMessages,
  Snapshot,
} from '../../models/contracts/rooms.ts';
import { PAGE_SIZE } from '../../models/rules/rooms.ts';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { until } from '../harness/processes.ts';
import type { Account } from '../harness/waggle.ts';

const RETRY_MS = 500;
const SETTLING_MS = 20_000;

/** A snapshot of a list holds only its newest rows. */
function newestOf(state: Snapshot | undefined): unknown {
  return Object.entries(state ?? {}).map(([key, value]) =>
    key === 'activity' || key === 'reviews' ? value.slice(0, PAGE_SIZE) : value,
  );
}

/** Keeps rooms current as the web app does, with its reducer. */
export class Watcher {
  readonly #states = new Map<string, Snapshot>();
  readonly #rooms: string[];
  readonly #socket: Socket<ServerMessages, ClientMessages>;

  constructor(lifetime: Lifetime, { url, user, token }: Account, rooms: string[]) {
    this.#rooms = rooms;
    const socket: Socket<ServerMessages, ClientMessages> = io(url, {
      auth: { user, token },
      transports: ['websocket'],
      forceNew: true,
      reconnectionDelayMax: RETRY_MS,
    });
    this.#socket = lifetime.keep(socket, () => socket.close());
    socket
      .on('connect', () => {
        for (const room of rooms) this.#subscribe(room);
      })
      .on('connect_error', () => socket.active || setTimeout(() => socket.connect(), RETRY_MS))
      .on('outdated', ({ room }) => this.#subscribe(room))
      .on('evicted', (notice) => this.#refuse(notice.room, notice))
      .on('event', (event) => {
        const state = this.#states.get(event.room);
        if (state) this.#states.set(event.room, applyEvent(event.room, state, event));
      });
  }

  #subscribe(room: string): void {
    this.#socket.emit('subscribe', { room }, (reply) => {
      if (reply.ok) this.#states.set(room, reply.snapshot);
      else this.#refuse(room, reply);
    });
  }

  #refuse(room: string, { code }: RoomRefusal): void {
    this.#states.delete(room);
    if (code === 503) setTimeout(() => this.#subscribe(room), RETRY_MS);
  }

  async #agreesWith(fresh: Watcher, room: string): Promise<boolean> {
    const reply = await fresh.#socket.emitWithAck('subscribe', { room });
    return (
      reply.ok && isDeepStrictEqual(newestOf(this.#states.get(room)), newestOf(reply.snapshot))
    );
  }

  /** Background tasks may still be changing a room, so the comparison is retried. */
  async check(fresh: Watcher): Promise<string[]> {
    const verdicts = this.#rooms.map((room) =>
      until(room, () => this.#agreesWith(fresh, room), SETTLING_MS).then(
        () => [],
        () => [`A watcher's ${room} differs from a fresh snapshot.`],
      ),
    );
    return (await Promise.all(verdicts)).flat();
  }
}
