// Who else is on this page, and what this window tells them. A page is in one such room at most.
import { useEffect } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { PresenceState, Present } from '../../models/contracts/reviews/presence.ts';
import { useUser } from '../api/session.ts';
import { socket } from './socket.ts';

/** A pause this long ends someone's typing. */
const TYPING_MS = 4000;

const here = proxy({ people: ref<Present[]>([]) });
const doing: PresenceState = { file: null, typing: null };
let currentRoom: string | null = null;
let typingTimer: number | undefined;

function report(): void {
  if (currentRoom && socket.connected) socket.emit('presence', { room: currentRoom, ...doing });
}

function note<Key extends keyof PresenceState>(key: Key, value: PresenceState[Key]): void {
  if (doing[key] === value) return;
  doing[key] = value;
  report();
}

/** Tells the others which file this window is on, for as long as the component is there. */
export function useReadingNote(file: PresenceState['file']): void {
  useEffect(() => note('file', file), [file]);
  useEffect(() => () => note('file', null), []);
}

export function noteTyping(thread: PresenceState['typing']): void {
  note('typing', thread);
  window.clearTimeout(typingTimer);
  typingTimer = window.setTimeout(() => note('typing', null), TYPING_MS);
}

/** Shows this window in a room. Each new `snapshot` is a new subscription, which must be told. */
export function useAttendance(room: string, snapshot: object | null): void {
  useEffect(() => {
    if (!snapshot) return undefined;
    currentRoom = room;
    report();
    return (): void => {
      currentRoom = null;
      here.people = ref([]);
    };
  }, [room, snapshot]);
}

export function useOthers(): Present[] {
  const me = useUser()?.id;
  return useSnapshot(here).people.filter(({ user }) => user !== me);
}

socket.on('presence', ({ room, people }) => {
  if (room === currentRoom) here.people = ref(people);
});
socket.on('disconnect', () => {
  here.people = ref([]);
});
