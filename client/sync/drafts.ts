// Comments being written. They live here and in local storage, since virtual rows unmount.
import { useMemo } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { ContextInput, Topic } from '../../models/contracts/comments.ts';
import { parseTopic, roomOfTopic } from '../../models/rules/rooms.ts';
import { call, newRequestKey } from '../api/call.ts';
import { asFailure } from '../api/failure.ts';
import { pageData } from '../api/page-data.ts';
import { session, useUser } from '../api/session.ts';
import { applyToRoom } from './rooms.ts';
import { socket } from './socket.ts';

const RESEND_MS = 3000;

/** One entry for each draft, so that two tabs do not overwrite each other's. */
const STORAGE_PREFIX = `draft ${pageData.serverId} `;

/** Where someone's comment will go. */
export interface Slot {
  user: string;
  topic: Topic;
  context: ContextInput;
}

export interface Draft {
  text: string;
  /** Stays the same for the same text, so that sending it again cannot post it twice. */
  requestKey: string;
  sending: boolean;
  error: string | null;
}

// Apart, so that typing does not concern those who only ask where drafts are.
const open = proxy({ slots: ref<Slot[]>([]) });
const drafts = proxy<Record<string, Draft>>({});

/** The draft that was just asked for. One that only scrolls back into view takes no focus. */
export const focus = proxy({ wanted: null as string | null });

export function keyOf({ user, topic, context }: Slot): string {
  const { comment, version, file, leftLine, rightLine } = context;
  return JSON.stringify([user, topic, comment, version, file, leftLine, rightLine]);
}

function persist(key: string, slot: Slot): void {
  const draft = drafts[key];
  try {
    if (draft?.text) localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify({ slot, draft }));
    else localStorage.removeItem(STORAGE_PREFIX + key);
  } catch {
    // Storage is full. The draft is still here for as long as the tab is.
  }
}

function update(slot: Slot, changes: Partial<Draft>): void {
  const key = keyOf(slot);
  const blank = { text: '', requestKey: newRequestKey(), sending: false, error: null };
  if (!drafts[key]) open.slots = ref([...open.slots, slot]);
  drafts[key] = { ...blank, ...drafts[key], ...changes };
  persist(key, slot);
}

export function openDraft(slot: Slot): void {
  update(slot, {});
  focus.wanted = keyOf(slot);
}

export function typeInDraft(slot: Slot, text: string): void {
  update(slot, { text, requestKey: newRequestKey(), error: null });
}

export function closeDraft(slot: Slot): void {
  const key = keyOf(slot);
  delete drafts[key];
  open.slots = ref(open.slots.filter((other) => keyOf(other) !== key));
  persist(key, slot);
}

function retire(requestKey: string): void {
  const slot = open.slots.find((one) => drafts[keyOf(one)]?.requestKey === requestKey);
  if (slot) closeDraft(slot);
}

/** Shows the draft as a comment at once. A refusal turns it back into a draft, with the reason. */
export async function sendDraft(slot: Slot): Promise<void> {
  const draft = drafts[keyOf(slot)];
  if (!draft?.text.trim() || slot.user !== session.user?.id) return;
  const { text, requestKey } = draft;
  update(slot, { sending: true, error: null });

  const { kind, id } = parseTopic(slot.topic);
  const input = {
    params: { kind: `${kind}s`, id },
    body: { body: text, context: slot.context },
  } as const;
  try {
    for (const comment of (await call('POST /comments/:kind/:id', input, requestKey)).comments) {
      applyToRoom(roomOfTopic(slot.topic), {
        type: 'comment.added',
        data: { comment, requestKey },
      });
    }
    retire(requestKey);
  } catch (error) {
    const { status, message } = asFailure(error);
    if (drafts[keyOf(slot)]?.requestKey !== requestKey) return;
    if (status !== 0) update(slot, { sending: false, error: message });
    else setTimeout(() => socket.connected && resend(slot), RESEND_MS);
  }
}

function resend(slot: Slot): void {
  if (drafts[keyOf(slot)]?.sending) void sendDraft(slot);
}

export function useDraft(slot: Slot): Draft | undefined {
  // Synchronous, or the caret would jump to the end on each key.
  return useSnapshot(drafts, { sync: true })[keyOf(slot)];
}

/** Where the user has drafts in a topic. */
export function useDraftSlots(topic: Topic): Slot[] {
  const user = useUser()?.id;
  const { slots } = useSnapshot(open);
  return useMemo(
    () => slots.filter((slot) => slot.user === user && slot.topic === topic),
    [slots, user, topic],
  );
}

for (const key of Object.keys(localStorage).filter((name) => name.startsWith(STORAGE_PREFIX))) {
  const { slot, draft } = JSON.parse(localStorage.getItem(key) ?? '');
  update(slot, draft);
}

// The event can outrun the HTTP reply, so it too retires the optimistic copy.
socket.on('event', (event) => {
  if (event.type === 'comment.added' && event.data.requestKey) retire(event.data.requestKey);
});
socket.on('connect', () => open.slots.forEach(resend));
if (socket.connected) open.slots.forEach(resend);
