// Comments being written. They live here and in local storage, since virtual rows unmount.
import { useMemo } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { Comment, ContextInput, Topic } from '../../models/contracts/comments.ts';
import { roomOfTopic } from '../../models/rules/rooms.ts';
import { newRequestKey } from '../api/call.ts';
import { asFailure } from '../api/failure.ts';
import { pageData } from '../api/page-data.ts';
import { session, useUser } from '../api/session.ts';
import { attachedIds, type DraftContent, isReady, postContent } from './draft-content.ts';
import { noteTyping } from './presence.ts';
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
  /** The comment that it replaces, if it is an edit. */
  edit?: number;
}

export interface Draft extends DraftContent {
  /** Of an edit: the comment as it was at the start. */
  original?: { body: string; attachments: readonly number[]; edits: number };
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

export function keyOf({ user, topic, context, edit }: Slot): string {
  const { comment, version, file, leftLine, rightLine, attribute } = context;
  const special = edit ?? attribute ?? [];
  return JSON.stringify([user, topic, comment, version, file, leftLine, rightLine, special].flat());
}

function persist(key: string, slot: Slot): void {
  const draft = drafts[key];
  try {
    if (draft?.text || draft?.uploads.length)
      localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify({ slot, draft }));
    else localStorage.removeItem(STORAGE_PREFIX + key);
  } catch {
    // Storage is full. The draft is still here for as long as the tab is.
  }
}

function update(slot: Slot, changes: Partial<Draft>): void {
  const key = keyOf(slot);
  const blank = {
    text: '',
    uploads: [],
    isTask: false,
    requestKey: newRequestKey(),
    sending: false,
    error: null,
  };
  if (!drafts[key]) open.slots = ref([...open.slots, slot]);
  drafts[key] = { ...blank, ...drafts[key], ...changes };
  persist(key, slot);
}

export function draftIn(slot: Slot): Draft | undefined {
  return drafts[keyOf(slot)];
}

export function isUnchangedEdit(draft: Draft | undefined): boolean {
  const original = draft?.original;
  if (!original) return false;
  return (
    draft.text === original.body &&
    isReady(draft) &&
    `${attachedIds(draft)}` === `${original.attachments}`
  );
}

export function openDraft(slot: Slot, start: Partial<Draft> = {}): void {
  open.slots.filter((other) => isUnchangedEdit(draftIn(other))).forEach(closeDraft);
  update(slot, draftIn(slot) ? {} : start);
  // A range is no part of the key, so asking for one widens the draft that is on its last line.
  const { startLine, rightLine } = slot.context;
  if (startLine && rightLine && !draftIn(slot)?.sending) {
    changeDraft(slot, { range: { startLine, rightLine } });
  }
  focus.wanted = keyOf(slot);
}

export function openEdit(comment: Comment): void {
  const { id, user, topic, body, attachments, attachmentDetails, edits } = comment;
  const uploads = attachmentDetails.map(
    (file) => ({ ...file, key: String(file.id), state: 'stored', removed: false }) as const,
  );
  const original = { body, attachments: [...attachments], edits };
  openDraft({ user, topic, context: {}, edit: id }, { text: body, uploads, original });
}

export function changeDraft(slot: Slot, changes: Partial<DraftContent>): void {
  update(slot, { ...changes, requestKey: newRequestKey(), error: null });
}

export function typeInDraft(slot: Slot, text: string): void {
  changeDraft(slot, { text });
  noteTyping(slot.edit ?? slot.context.comment ?? 'new');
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
  if (!draft || !isReady(draft) || slot.user !== session.user?.id) return;
  const { requestKey } = draft;
  noteTyping(null);
  update(slot, { sending: true, error: null });

  try {
    for (const event of await postContent(slot, draft, requestKey)) {
      applyToRoom(roomOfTopic(slot.topic), event);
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
  // An upload ends with its page.
  for (const upload of draft.uploads ?? []) if (upload.state === 'sending') upload.state = 'failed';
  update(slot, draft);
}

// The event can outrun the HTTP reply, so it too retires the optimistic copy.
socket.on('event', (event) => {
  if (event.type === 'comment.added' && event.data.requestKey) retire(event.data.requestKey);
});
socket.on('connect', () => open.slots.forEach(resend));
if (socket.connected) open.slots.forEach(resend);
