import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import type { LiveEvent } from '../../models/contracts/events.ts';
import type { RoomKind, RoomRefusal, Snapshot, Snapshots } from '../../models/contracts/rooms.ts';
import { noteAccessChange, onAccessChange } from '../api/access.ts';
import { Failure } from '../api/failure.ts';
import { checkSession } from '../api/login.ts';
import type { Loaded } from '../api/use-call.ts';
import { applyEvent } from './reducer.ts';
import { socket } from './socket.ts';

/** Lists keep their last state for the way back. It shows until the new snapshot is in. */
const KEPT_WHEN_LEFT = /^(reviews|depots|mirrors|directory|dashboard|stream:.*)$/;

const UNAVAILABLE = 503;
const RETRY_MS = 2000;

interface RoomState<Data> {
  data: Data | null;
  /** The last snapshot, before any event. A preview has none. */
  seed: Data | null;
  failure: Failure | null;
}

interface Room {
  /** States are immutable, so valtio need not look inside one. */
  store: { state: RoomState<Snapshot> };
  watchers: number;
  /** Counts subscribes, so that the answer to a superseded one can be ignored. */
  attempt: number;
  /** Access has changed since its snapshot, so that is not kept for the way back. */
  isOutdated?: boolean;
}

const EMPTY: RoomState<Snapshot> = { data: null, seed: null, failure: null };
const rooms = new Map<string, Room>();

function roomNamed(name: string): Room {
  const room = rooms.get(name) ?? { store: proxy({ state: ref(EMPTY) }), watchers: 0, attempt: 0 };
  rooms.set(name, room);
  return room;
}

function refuse(name: string, { code, error }: RoomRefusal): void {
  const room = roomNamed(name);
  if (code === 401) void checkSession();
  if (code === UNAVAILABLE) {
    const { attempt } = room;
    setTimeout(() => attempt === room.attempt && renewRoom(name), RETRY_MS);
    // An outage passes, and what is on screen is worth more than an error meanwhile.
    if (room.store.state.data) return;
  }
  room.store.state = ref({ ...EMPTY, failure: new Failure(code, error) });
}

function subscribe(name: string): void {
  // Connecting subscribes to every watched room.
  if (!socket.connected) return;
  const room = roomNamed(name);
  const attempt = ++room.attempt;
  socket.emit('subscribe', { room: name }, (reply) => {
    if (attempt !== room.attempt) return;
    if (!reply.ok) refuse(name, reply);
    else adopt(room, reply.snapshot);
  });
}

/** A snapshot that only confirms a preview draws nothing again. */
function adopt(room: Room, seed: Snapshot): void {
  const { store } = room;
  room.isOutdated = false;
  const { data, seed: earlier } = store.state;
  const isKnown = data && !earlier && JSON.stringify(data) === JSON.stringify(seed);
  store.state = ref({ data: isKnown ? data : seed, seed, failure: null });
}

/** Shows a state that came over HTTP until a snapshot is in. Gives what takes an unused one back. */
export function previewRoom(name: string, data: Snapshot): () => void {
  const room = roomNamed(name);
  const { data: shown, failure } = room.store.state;
  if (room.watchers === 0 || !(shown || failure)) room.store.state = ref({ ...EMPTY, data });
  return () => {
    if (room.watchers === 0 && room.store.state.data === data) room.store.state = ref(EMPTY);
  };
}

function watch(name: string): () => void {
  const room = roomNamed(name);
  if (++room.watchers === 1) subscribe(name);
  return () => {
    if (--room.watchers > 0) return;
    room.attempt += 1;
    if (socket.connected) socket.emit('unsubscribe', { room: name });
    const isKept = KEPT_WHEN_LEFT.test(name) && !room.isOutdated && !room.store.state.failure;
    if (!isKept) room.store.state = ref(EMPTY);
  };
}

/** Asks for a new snapshot of a room that is on screen. */
export function renewRoom(name: string): void {
  if (roomNamed(name).watchers > 0) subscribe(name);
}

/** Applies an event from the socket, or the same news from an HTTP reply. */
export function applyToRoom(name: string, event: LiveEvent): void {
  const store = rooms.get(name)?.store;
  if (!store?.state.data) return;
  store.state = ref({ ...store.state, data: applyEvent(name, store.state.data, event) });
}

socket.on('connect', () => {
  for (const [name, { watchers }] of rooms) if (watchers > 0) subscribe(name);
});
socket.on('event', (event) => applyToRoom(event.room, event));
socket.on('outdated', ({ room }) => {
  noteAccessChange();
  roomNamed(room).isOutdated = true;
  renewRoom(room);
});
socket.on('evicted', (notice) => {
  noteAccessChange();
  refuse(notice.room, notice);
});

onAccessChange(() => {
  for (const room of rooms.values()) if (room.watchers === 0) room.store.state = ref(EMPTY);
});

export type LiveRoom<Kind extends RoomKind> = Loaded<Snapshots[Kind]> & RoomState<Snapshots[Kind]>;

/** A room's state, kept current for as long as the component is on screen. */
export function useRoom<Kind extends RoomKind>(kind: Kind, key?: string | number): LiveRoom<Kind> {
  const name = key === undefined ? kind : `${kind}:${key}`;
  useEffect(() => watch(name), [name]);
  const { state } = useSnapshot(roomNamed(name).store);
  return { ...(state as RoomState<Snapshots[Kind]>), reload: () => subscribe(name) };
}

/** The same, but a burst of events renders once per pause. Snapshots and refusals do not wait. */
export function usePacedRoom<Kind extends RoomKind>(
  kind: Kind,
  key: string,
  pauseMs: number,
): RoomState<Snapshots[Kind]> {
  const name = `${kind}:${key}`;
  const { store } = roomNamed(name);
  useEffect(() => watch(name), [name]);
  const listen = useCallback(
    (render: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      function renderLater(): void {
        timer ??= setTimeout(() => {
          timer = undefined;
          render();
        }, pauseMs);
      }
      const stop = subscribeKey(store, 'state', ({ data, seed }) =>
        data === seed ? render() : renderLater(),
      );
      return (): void => {
        stop();
        clearTimeout(timer);
      };
    },
    [store, pauseMs],
  );
  return useSyncExternalStore(listen, () => store.state) as RoomState<Snapshots[Kind]>;
}
