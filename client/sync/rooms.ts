import { type QueryKey, replaceEqualDeep } from '@tanstack/react-query';
import { useCallback, useEffect, useSyncExternalStore } from 'react';
import {
  proxy,
  snapshot as readStore,
  ref,
  subscribe as subscribeToStore,
  useSnapshot,
} from 'valtio';
import type { LiveEvent } from '../../models/contracts/events.ts';
import type { RoomKind, RoomRefusal, Snapshot, Snapshots } from '../../models/contracts/rooms.ts';
import { dropHiddenData, noteAccessChange } from '../api/access.ts';
import { Failure } from '../api/failure.ts';
import { checkSession } from '../api/login.ts';
import { HISTORY_MS, PREFETCH_MS, putInCache, queryClient } from '../api/queries.ts';
import { defineStore, pageData } from '../api/stores.ts';
import type { Loaded } from '../api/use-call.ts';
import { applyEvent } from './reducer.ts';
import { socket } from './socket.ts';

/**
 * The last state of these lists is cached, and shows on the next visit until the snapshot is in.
 */
const CACHED_WHEN_LEFT = /^(reviews|depots|mirrors|directory|dashboard|(stream|views):.*)$/;

/** The server renders without these, since what they fill in moves nothing. */
const READ_IN_BROWSER = /^((inbox|turns|invites|tour|chat):.*|edits|jobs)$/;

/**
 * Nothing that is read over HTTP rests on these alone. Most windows are in them, so reading
 * everything again when one is outdated would turn one private review into everybody's wait.
 */
const SELF_CONTAINED = /^((inbox|turns|invites|overlaps|stack):.*|edits|viewers)$/;

const UNAVAILABLE = 503;
const RETRY_MS = 2000;

interface RoomState<Data> {
  data: Data | null;
  /** The last snapshot, before any event. Preloaded data has none. */
  snapshot: Data | null;
  failure: Failure | null;
}

interface Room {
  store: RoomState<Snapshot>;
  /** The cache entry that the store was last filled from. */
  cached?: RoomState<Snapshot>;
  watchers: number;
  /** Counts subscriptions, so that the reply to a superseded one is ignored. */
  attempt: number;
  /** Access may have changed since its snapshot, so it must not be cached. */
  isOutdated?: boolean;
}

const EMPTY: RoomState<Snapshot> = { data: null, snapshot: null, failure: null };

const rooms = defineStore(() => new Map<string, Room>());

function roomNamed(name: string): Room {
  const room = rooms().get(name) ?? { store: proxy({ ...EMPTY }), watchers: 0, attempt: 0 };
  rooms().set(name, room);
  return room;
}

function stateOf({ store }: Room): RoomState<Snapshot> {
  return readStore(store) as RoomState<Snapshot>;
}

/**
 * Valtio tracks which fields of a room a component reads, such as `review` or `comments`. Reducers
 * replace a field that changes, so each is a `ref`, which spares a proxy for every comment.
 */
function withTrackedFields(data: Snapshot): Snapshot {
  const fields = Object.entries(data).map(([name, value]) => [
    name,
    typeof value === 'object' && value !== null ? ref(value) : value,
  ]);
  return Object.fromEntries(fields);
}

function setState({ store }: Room, { data, snapshot, failure }: RoomState<Snapshot>): void {
  store.data = data && withTrackedFields(data);
  store.snapshot = snapshot && ref(snapshot);
  store.failure = failure && ref(failure);
}

function cacheKey(name: string): QueryKey {
  return ['room', name];
}

/** A room that nothing watches mirrors the cache, so it holds nothing that was dropped there. */
function fillFromCache(name: string, room: Room): void {
  const cached = queryClient().getQueryData<RoomState<Snapshot>>(cacheKey(name));
  if (cached !== room.cached) {
    setState(room, cached ? { ...cached, data: cached.data ?? cached.snapshot } : EMPTY);
  }
  room.cached = cached;
}

/** Caches a room's state that came over HTTP. It shows until the socket's snapshot is in. */
export function preloadRoom(name: string, data: Snapshot): void {
  putInCache(cacheKey(name), { ...EMPTY, data }, { gcTime: PREFETCH_MS });
}

/** On the server, caches a room's snapshot in place of a subscription. */
export function fetchRoom(name: string): Promise<unknown> {
  const queryFn = async (): Promise<object> => ({
    ...EMPTY,
    snapshot: await pageData().server?.ask({ room: name }),
  });
  return queryClient().query({ queryKey: cacheKey(name), queryFn, structuralSharing: false });
}

function refuse(name: string, { code, error }: RoomRefusal): void {
  const room = roomNamed(name);
  if (code === 401) void checkSession();
  if (room.watchers === 0) return;
  if (code === UNAVAILABLE) {
    const { attempt } = room;
    setTimeout(() => attempt === room.attempt && resubscribe(name), RETRY_MS);
    // An outage passes, and what is on screen is worth more than an error meanwhile.
    if (room.store.data) return;
  }
  setState(room, { ...EMPTY, failure: new Failure(code, error) });
}

/** Whatever the snapshot only confirms keeps its identity, and so does not render again. */
function applySnapshot(room: Room, snapshot: Snapshot): void {
  // Whatever the page read over HTTP was refused along with the room.
  if (room.store.failure) noteAccessChange();
  room.isOutdated = false;
  setState(room, { data: replaceEqualDeep(stateOf(room).data, snapshot), snapshot, failure: null });
}

function subscribe(name: string): void {
  // Connecting subscribes to every watched room.
  if (!socket().connected) return;
  const room = roomNamed(name);
  const attempt = ++room.attempt;
  socket().emit('subscribe', { room: name }, (reply) => {
    if (attempt !== room.attempt) return;
    if (reply.ok) applySnapshot(room, reply.snapshot);
    else refuse(name, reply);
  });
}

function join(name: string, room: Room): void {
  fillFromCache(name, room);
  queryClient().removeQueries({ queryKey: cacheKey(name) });
  subscribe(name);
}

function leave(name: string, room: Room): void {
  room.attempt += 1;
  if (socket().connected) socket().emit('unsubscribe', { room: name });
  const state = stateOf(room);
  if (CACHED_WHEN_LEFT.test(name) && state.data && !room.isOutdated) {
    putInCache(cacheKey(name), state, { gcTime: HISTORY_MS });
  }
  setState(room, EMPTY);
  room.cached = undefined;
}

/** Keeps a room current until the result is called. */
export function watch(name: string): () => void {
  const room = roomNamed(name);
  if (++room.watchers === 1) join(name, room);
  return () => {
    if (--room.watchers === 0) leave(name, room);
  };
}

/** Asks for a new snapshot of a room that is on screen. */
export function resubscribe(name: string): void {
  if (roomNamed(name).watchers > 0) subscribe(name);
}

/** Applies an event from the socket, or the same change from an HTTP reply. */
export function applyToRoom(name: string, event: LiveEvent): void {
  const room = rooms().get(name);
  const data = room && stateOf(room).data;
  if (!data) return;
  const next = applyEvent(name, data, event);
  if (next !== data) room.store.data = withTrackedFields(next);
}

/** The server has forgotten the rooms that it refused, which may be open again. */
function retryRefused(except: string): void {
  for (const [name, { store }] of rooms()) {
    if (store.failure && name !== except) resubscribe(name);
  }
}

/** Keeps the watched rooms current from the socket. */
export function syncRooms(): void {
  socket().on('connect', () => {
    for (const name of rooms().keys()) resubscribe(name);
  });
  // The session or the viewer's access may change before the next snapshot is in.
  socket().on('disconnect', () => {
    for (const room of rooms().values()) room.isOutdated = true;
  });
  socket().on('event', (event) => {
    applyToRoom(event.room, event);
    if (event.type === 'directory.changed') retryRefused(event.room);
  });
  socket().on('outdated', ({ room }) => {
    if (SELF_CONTAINED.test(room)) dropHiddenData();
    else noteAccessChange();
    roomNamed(room).isOutdated = true;
    resubscribe(room);
    retryRefused(room);
  });
  socket().on('evicted', (notice) => {
    noteAccessChange();
    refuse(notice.room, notice);
  });
}

export type LiveRoom<Kind extends RoomKind> = Loaded<Snapshots[Kind]> & RoomState<Snapshots[Kind]>;

/**
 * A room's state, kept current while the component is mounted. It renders again only for the
 * fields of `data` that it read, so pass those on to children, and not `data` itself.
 */
export function useRoom<Kind extends RoomKind>(kind: Kind, key?: string | number): LiveRoom<Kind> {
  const name = key === undefined ? kind : `${kind}:${key}`;
  const room = roomNamed(name);
  // During the first render, since filling it in the effect would render the page twice.
  if (room.watchers === 0) fillFromCache(name, room);
  if (!room.cached && !READ_IN_BROWSER.test(name)) pageData().server?.waitFor(fetchRoom(name));
  useEffect(() => watch(name), [name]);
  const state = useSnapshot(room.store) as RoomState<Snapshots[Kind]>;
  return {
    data: state.data,
    failure: state.failure,
    // A getter, so that a new snapshot renders only the components that read it.
    get snapshot(): Snapshots[Kind] | null {
      return state.snapshot;
    },
    reload: () => subscribe(name),
  };
}

/** The whole of a room, with a burst of events throttled. Snapshots and refusals do not wait. */
export function useThrottledRoom<Kind extends RoomKind>(
  kind: Kind,
  key: string,
  pauseMs: number,
): RoomState<Snapshots[Kind]> {
  const name = `${kind}:${key}`;
  const room = roomNamed(name);
  useEffect(() => watch(name), [name]);
  const listen = useCallback(
    (render: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let { snapshot } = room.store;
      const stop = subscribeToStore(room.store, () => {
        if (snapshot !== room.store.snapshot || room.store.failure) render();
        snapshot = room.store.snapshot;
        timer ??= setTimeout(() => {
          timer = undefined;
          render();
        }, pauseMs);
      });
      return (): void => {
        stop();
        clearTimeout(timer);
      };
    },
    [room, pauseMs],
  );
  const getState = (): RoomState<Snapshot> => stateOf(room);
  return useSyncExternalStore(listen, getState, getState) as RoomState<Snapshots[Kind]>;
}
