// Comments being written. They live here and in local storage, since virtual rows unmount.

import { useMemo } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { Comment, ContextInput, Topic } from '../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../models/contracts/comments/drafts.ts';
import { newRequestKey } from '../api/call.ts';
import { asFailure } from '../api/failure.ts';
import { session, useUser } from '../api/session.ts';
import { defineStore, pageData } from '../api/stores.ts';
import { attachedIds, type DraftContent, isReady, postContent } from './composer-content.ts';
import { noteTyping } from './presence.ts';
import { useRoom } from './rooms.ts';
import { applyToTopic } from './saved-drafts.ts';
import { socket } from './socket.ts';

const RESEND_MS = 3000;

/** One entry for each draft, so that two tabs do not overwrite each other's. */
function storagePrefix(): string {
  return `draft ${pageData().serverId} `;
}

/** Where someone's comment will go. */
export interface Slot {
  user: string;
  topic: Topic;
  context: ContextInput;
  /** The comment that it replaces, if it is an edit. */
  edit?: number;
  /** The saved draft that it replaces. If that is gone, this is a new comment in its place. */
  saved?: string;
}

export interface Draft extends DraftContent {
  /** Of an edit: the comment as it was at the start. */
  original?: { body: string; attachments: readonly number[]; edits: number; isTask: boolean };
  /** Stays the same for the same text, so that sending it again cannot post it twice. */
  requestKey: string;
  sending: boolean;
  error: string | null;
}

// Apart, so that typing does not concern those who only ask where drafts are.
const open = defineStore(() => proxy({ slots: ref<Slot[]>([]) }));
const drafts = defineStore(() => proxy<Record<string, Draft>>({}));

/** The draft that was just asked for. One that only scrolls back into view takes no focus. */
export const focus = defineStore(() => proxy({ wanted: null as string | null }));

export function keyOf({ user, topic, context, edit, saved }: Slot): string {
  const { comment, file, leftLine, rightLine, attribute } = context;
  // A comment has one reply box, whichever version is on screen.
  const version = comment ? undefined : context.version;
  const special = edit ?? saved ?? attribute ?? [];
  return JSON.stringify([user, topic, comment, version, file, leftLine, rightLine, special].flat());
}

function persist(key: string, slot: Slot): void {
  const draft = drafts()[key];
  try {
    if (draft?.text || draft?.uploads.length)
      localStorage.setItem(storagePrefix() + key, JSON.stringify({ slot, draft }));
    else localStorage.removeItem(storagePrefix() + key);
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
  if (!drafts()[key]) open().slots = ref([...open().slots, slot]);
  drafts()[key] = { ...blank, ...drafts()[key], ...changes };
  persist(key, slot);
}

export function draftIn(slot: Slot): Draft | undefined {
  return drafts()[keyOf(slot)];
}

export function isUnchangedEdit(draft: Draft | undefined): boolean {
  const original = draft?.original;
  if (!original) return false;
  return (
    draft.text === original.body &&
    draft.isTask === original.isTask &&
    draft.range === undefined &&
    isReady(draft) &&
    `${attachedIds(draft)}` === `${original.attachments}`
  );
}

export function openDraft(slot: Slot, start: Partial<Draft> = {}): void {
  closeIdleEdits();
  update(slot, draftIn(slot) ? {} : start);
  // A range is no part of the key, so asking for one widens the draft that is on its last line.
  const { startLine, rightLine } = slot.context;
  if (startLine && rightLine && !slot.saved && !draftIn(slot)?.sending) {
    changeDraft(slot, { range: { startLine, rightLine } });
  }
  focus().wanted = keyOf(slot);
}

function startingFrom(written: Comment | SavedDraft, isTask = false): Partial<Draft> {
  const { body, attachments, attachmentDetails, edits } = written;
  const uploads = attachmentDetails.map(
    (file) => ({ ...file, key: String(file.id), state: 'stored', removed: false }) as const,
  );
  const original = { body, attachments: [...attachments], edits, isTask };
  return { text: body, uploads, isTask, original };
}

export function openEdit(comment: Comment): void {
  const { id, user, topic } = comment;
  openDraft({ user, topic, context: {}, edit: id }, startingFrom(comment));
}

export function slotOfSaved({ id, user, topic, context }: SavedDraft): Slot {
  const { comment, version, file, leftLine, rightLine, startLine, attribute } = context;
  const lines = rightLine ? { rightLine, startLine } : { leftLine: leftLine ?? undefined };
  const place = comment ? { comment, version } : { version, file, attribute, ...lines };
  return { user, topic, context: place, saved: id };
}

export function openSaved(saved: SavedDraft): void {
  openDraft(slotOfSaved(saved), startingFrom(saved, saved.taskState === 'open'));
}

export function changeDraft(slot: Slot, changes: Partial<DraftContent>): void {
  update(slot, { ...changes, requestKey: newRequestKey(), error: null });
}

export function typeInDraft(slot: Slot, text: string): void {
  changeDraft(slot, { text });
  if (!slot.saved) noteTyping(slot.edit ?? slot.context.comment ?? 'new');
}

export function closeDraft(slot: Slot): void {
  const key = keyOf(slot);
  delete drafts()[key];
  open().slots = ref(open().slots.filter((other) => keyOf(other) !== key));
  persist(key, slot);
}

/** False if it must stay: it is on its way, or other text is being written there. */
export function moveDraft(slot: Slot, context: ContextInput): boolean {
  const draft = draftIn(slot);
  const target = { ...slot, context };
  if (!draft || draft.sending || draftIn(target)) return false;
  update(target, { ...draft, range: undefined, requestKey: newRequestKey() });
  closeDraft(slot);
  return true;
}

/** A draft can move while its file is on the way. */
export function slotOfUpload(upload: string): Slot | undefined {
  return open().slots.find((slot) => draftIn(slot)?.uploads.some(({ key }) => key === upload));
}

function retire(requestKey: string): void {
  const slot = open().slots.find((one) => drafts()[keyOf(one)]?.requestKey === requestKey);
  if (slot) closeDraft(slot);
}

/** Shows the draft as a comment at once. A refusal turns it back into a draft, with the reason. */
export async function sendDraft(slot: Slot): Promise<void> {
  const draft = drafts()[keyOf(slot)];
  if (!draft || !isReady(draft) || slot.user !== session().user?.id) return;
  const { requestKey } = draft;
  noteTyping(null);
  update(slot, { sending: true, error: null });

  try {
    for (const event of await postContent(slot, draft, requestKey)) {
      applyToTopic(slot.topic, event);
    }
    retire(requestKey);
  } catch (error) {
    const { status, message } = asFailure(error);
    if (drafts()[keyOf(slot)]?.requestKey !== requestKey) return;
    if (status !== 0) update(slot, { sending: false, error: message });
    else setTimeout(() => socket().connected && resend(slot), RESEND_MS);
  }
}

function resend(slot: Slot): void {
  if (drafts()[keyOf(slot)]?.sending) void sendDraft(slot);
}

export function useDraft(slot: Slot): Draft | undefined {
  // Synchronous, or the caret would jump to the end on each key.
  return useSnapshot(drafts(), { sync: true })[keyOf(slot)];
}

/** Where the user is writing in a topic, but for inside saved drafts, which show their own. */
export function useDraftSlots(topic: Topic): Slot[] {
  const user = useUser()?.id;
  const { slots } = useSnapshot(open());
  const kept = useRoom('desk', topic).data?.drafts;
  return useMemo(
    () =>
      slots
        .filter((slot) => slot.user === user && slot.topic === topic)
        .filter(({ saved }) => !saved || kept?.every(({ id }) => id !== saved)),
    [slots, user, topic, kept],
  );
}

/** How many saved drafts of a topic are open in a composer, with changes that are not saved. */
export function useUnsavedEdits(saved: readonly SavedDraft[]): number {
  const all = useSnapshot(drafts());
  const edits = saved.flatMap((one) => all[keyOf(slotOfSaved(one))] ?? []);
  return edits.filter((edit) => !isUnchangedEdit(edit)).length;
}

/** Closes the edits in which nothing has changed. */
export function closeIdleEdits(): void {
  open()
    .slots.filter((slot) => isUnchangedEdit(draftIn(slot)))
    .forEach(closeDraft);
}

function restoreFromStorage(): void {
  const keys = Object.keys(localStorage).filter((name) => name.startsWith(storagePrefix()));
  for (const key of keys) {
    const { slot, draft } = JSON.parse(localStorage.getItem(key) ?? '');
    // An upload does not survive a reload.
    for (const upload of draft.uploads ?? []) {
      if (upload.state === 'sending') upload.state = 'failed';
    }
    update(slot, draft);
  }
}

/** Restores what this browser kept, and resends unconfirmed comments whenever the socket connects. */
export function syncDrafts(): void {
  restoreFromStorage();
  // The event can outrun the HTTP reply, so it too retires the optimistic copy.
  socket().on('event', (event) => {
    if (event.type !== 'comment.added' && event.type !== 'draft.saved') return;
    if (event.data.requestKey) retire(event.data.requestKey);
  });
  socket().on('connect', () => open().slots.forEach(resend));
}
