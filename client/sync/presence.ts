// Who else is on this page, and what this window tells them. A page is in one such room at most.

import { useEffect } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { PresenceState, Present, View } from '../../models/contracts/reviews/presence.ts';
import { useUser } from '../api/session.ts';
import { defineStore } from '../api/stores.ts';
import { socket } from './socket.ts';

/** A pause this long ends someone's typing. */
const TYPING_MS = 4000;

const others = defineStore(() => proxy({ people: ref<Present[]>([]) }));

const own = defineStore(() => ({
  room: null as string | null,
  state: { file: null, typing: null } as PresenceState,
  typingTimer: undefined as number | undefined,
}));

function send(): void {
  const { room, state } = own();
  if (room && socket().connected) socket().emit('presence', { room, ...state });
}

function update<Key extends keyof PresenceState>(key: Key, value: PresenceState[Key]): void {
  const { state } = own();
  if (state[key] === value) return;
  state[key] = value;
  send();
}

/** Tells the others which file this window is on, while the component is mounted. */
export function useFilePresence(file: PresenceState['file']): void {
  useEffect(() => update('file', file), [file]);
  useEffect(() => () => update('file', null), []);
}

/** Tells the others one more thing about this window, while the component is mounted. */
export function useReported<Key extends 'selection' | 'following' | 'presenting'>(
  key: Key,
  value: PresenceState[Key],
): void {
  useEffect(() => update(key, value), [key, value]);
  useEffect(() => () => update(key, undefined), [key]);
}

/** Shows this window's followers what it shows. */
export function sendView(view: View): void {
  const { room } = own();
  if (room && socket().connected) socket().emit('view', { room, view });
}

export function noteTyping(thread: PresenceState['typing']): void {
  update('typing', thread);
  window.clearTimeout(own().typingTimer);
  own().typingTimer = window.setTimeout(() => update('typing', null), TYPING_MS);
}

/** Shows this window in a room. Each new `snapshot` is a new subscription, which must be told. */
export function usePresence(room: string, snapshot: object | null): void {
  useEffect(() => {
    if (!snapshot) return undefined;
    own().room = room;
    send();
    return (): void => {
      own().room = null;
      others().people = ref([]);
    };
  }, [room, snapshot]);
}

/** Everyone on the page, with the viewer. It is a new list whenever the server has sent one. */
export function usePeople(): Present[] {
  return useSnapshot(others()).people;
}

export function useOthers(): Present[] {
  const me = useUser()?.id;
  return usePeople().filter(({ user }) => user !== me);
}

/** Keeps the list of the others current from the socket. */
export function syncPresence(): void {
  socket().on('presence', ({ room, people }) => {
    if (room === own().room) others().people = ref(people);
  });
  socket().on('disconnect', () => {
    others().people = ref([]);
  });
}
