// Comments being written. They live here and in local storage, since virtual rows unmount.

import { useMemo } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { Comment, ContextInput, Topic } from '../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../models/contracts/comments/drafts.ts';
import { dependOnFact } from '../api/browser-facts.ts';
import { newRequestKey } from '../api/call.ts';
import { asFailure } from '../api/failure.ts';
import { session, useUser } from '../api/session.ts';
import { defineStore, pageData } from '../api/stores.ts';
import { attachedIds, type ComposerContent, isReady, postContent } from './composer-content.ts';
import { noteTyping } from './presence.ts';
import { useRoom } from './rooms.ts';
import { applyToTopic } from './saved-drafts.ts';
import { socket } from './socket.ts';

const RESEND_MS = 3000;

/** Each composer has its own storage entry, so that two tabs do not overwrite each other's. */
function storagePrefix(): string {
  return `draft ${pageData().serverId} `;
}

/** Where someone's comment will go. */
export interface ComposerSlot {
  user: string;
  topic: Topic;
  context: ContextInput;
  /** The comment that it replaces, if it is an edit. */
  edit?: number;
  /** The saved draft that it replaces. If that is gone, this is a new comment in its place. */
  saved?: string;
  /** Names the dialog whose text this is, where it is no comment. That dialog sends it. */
  form?: string;
}

export interface UnsentComment extends ComposerContent {
  /** Of an edit: the comment as it was at the start. */
  original?: { body: string; attachments: readonly number[]; edits: number; isTask: boolean };
  /** Stays the same for the same text, so that sending it again cannot post it twice. */
  requestKey: string;
  sending: boolean;
  error: string | null;
}

// Two stores, so that typing does not render components that only list the open composers.
const open = defineStore(() => proxy({ slots: ref<ComposerSlot[]>([]) }));
const unsentComments = defineStore(() => proxy<Record<string, UnsentComment>>({}));

/** The composer that should take the focus. One that only scrolls back into view must not. */
export const focus = defineStore(() => proxy({ wanted: null as string | null }));

export function keyOf({ user, topic, context, edit, saved, form }: ComposerSlot): string {
  if (form) return JSON.stringify([form, user, topic]);
  const { comment, file, leftLine, rightLine, attribute, message } = context;
  // A comment has one reply box, whichever version is on screen.
  const version = comment ? undefined : context.version;
  const special = edit ?? saved ?? attribute ?? message?.digest ?? [];
  return JSON.stringify([user, topic, comment, version, file, leftLine, rightLine, special].flat());
}

function persist(key: string, slot: ComposerSlot): void {
  const unsent = unsentComments()[key];
  try {
    if (unsent?.text || unsent?.uploads.length)
      localStorage.setItem(storagePrefix() + key, JSON.stringify({ slot, draft: unsent }));
    else localStorage.removeItem(storagePrefix() + key);
  } catch {
    // Storage is full. The text still lasts as long as the tab.
  }
}

function update(slot: ComposerSlot, changes: Partial<UnsentComment>): void {
  const key = keyOf(slot);
  const blank = {
    text: '',
    uploads: [],
    isTask: false,
    requestKey: newRequestKey(),
    sending: false,
    error: null,
  };
  if (!unsentComments()[key]) open().slots = ref([...open().slots, slot]);
  unsentComments()[key] = { ...blank, ...unsentComments()[key], ...changes };
  persist(key, slot);
}

export function unsentIn(slot: ComposerSlot): UnsentComment | undefined {
  return unsentComments()[keyOf(slot)];
}

export function isUnchangedEdit(unsent: UnsentComment | undefined): boolean {
  const original = unsent?.original;
  if (!original) return false;
  return (
    unsent.text === original.body &&
    unsent.isTask === original.isTask &&
    unsent.range === undefined &&
    isReady(unsent) &&
    `${attachedIds(unsent)}` === `${original.attachments}`
  );
}

export function openComposer(slot: ComposerSlot, start: Partial<UnsentComment> = {}): void {
  closeIdleEdits();
  update(slot, unsentIn(slot) ? {} : start);
  // The key leaves the range out, so opening a range widens the composer on its last line.
  const { startLine, rightLine } = slot.context;
  if (startLine && rightLine && !slot.saved && !unsentIn(slot)?.sending) {
    changeComposer(slot, { range: { startLine, rightLine } });
  }
  focus().wanted = keyOf(slot);
}

export function startingFrom(
  written: Pick<Comment, 'body' | 'attachments' | 'attachmentDetails' | 'edits'>,
  isTask = false,
): Partial<UnsentComment> {
  const { body, attachments, attachmentDetails, edits } = written;
  const uploads = attachmentDetails.map(
    (file) => ({ ...file, key: String(file.id), state: 'stored', removed: false }) as const,
  );
  const original = { body, attachments: [...attachments], edits, isTask };
  return { text: body, uploads, isTask, original };
}

export function openEdit(comment: Comment): void {
  const { id, user, topic } = comment;
  openComposer({ user, topic, context: {}, edit: id }, startingFrom(comment));
}

export function slotOfSaved({ id, user, topic, context }: SavedDraft): ComposerSlot {
  const { comment, version, file, leftLine, rightLine, startLine, attribute, message } = context;
  const lines = rightLine ? { rightLine, startLine } : { leftLine: leftLine ?? undefined };
  const place = comment ? { comment, version } : { version, file, attribute, message, ...lines };
  return { user, topic, context: place, saved: id };
}

export function openSaved(saved: SavedDraft): void {
  openComposer(slotOfSaved(saved), startingFrom(saved, saved.taskState === 'open'));
}

export function changeComposer(slot: ComposerSlot, changes: Partial<ComposerContent>): void {
  update(slot, { ...changes, requestKey: newRequestKey(), error: null });
}

export function typeInComposer(slot: ComposerSlot, text: string): void {
  changeComposer(slot, { text });
  if (!slot.saved && !slot.form) noteTyping(slot.edit ?? slot.context.comment ?? 'new');
}

export function closeComposer(slot: ComposerSlot): void {
  const key = keyOf(slot);
  delete unsentComments()[key];
  open().slots = ref(open().slots.filter((other) => keyOf(other) !== key));
  persist(key, slot);
}

/** Returns false if the comment is being sent, or the target has a composer already. */
export function moveComposer(slot: ComposerSlot, context: ContextInput): boolean {
  const unsent = unsentIn(slot);
  const target = { ...slot, context };
  if (!unsent || unsent.sending || unsentIn(target)) return false;
  update(target, { ...unsent, range: undefined, requestKey: newRequestKey() });
  closeComposer(slot);
  return true;
}

/** Finds an upload's composer, which can move while the file is uploading. */
export function slotOfUpload(upload: string): ComposerSlot | undefined {
  return open().slots.find((slot) => unsentIn(slot)?.uploads.some(({ key }) => key === upload));
}

function retire(requestKey: string): void {
  const slot = open().slots.find((one) => unsentComments()[keyOf(one)]?.requestKey === requestKey);
  if (slot) closeComposer(slot);
}

/** Posts optimistically. If the server refuses, the composer reopens with the reason. */
async function sendComposer(slot: ComposerSlot): Promise<void> {
  const unsent = unsentComments()[keyOf(slot)];
  if (!unsent || !isReady(unsent) || slot.user !== session().user?.id) return;
  const { requestKey } = unsent;
  noteTyping(null);
  update(slot, { sending: true, error: null });

  try {
    for (const event of await postContent(slot, unsent, requestKey)) {
      applyToTopic(slot.topic, event);
    }
    retire(requestKey);
  } catch (error) {
    const { status, message } = asFailure(error);
    if (unsentComments()[keyOf(slot)]?.requestKey !== requestKey) return;
    if (status !== 0) update(slot, { sending: false, error: message });
    else setTimeout(() => socket().connected && resend(slot), RESEND_MS);
  }
}

/** Sends a composer in one of its ways: as a comment or a draft, with mail at once or later. */
export async function submitComposer(
  slot: ComposerSlot,
  way: Pick<ComposerContent, 'replaces'> & Record<'isPrivate' | 'notifies', boolean>,
): Promise<void> {
  const unsent = unsentIn(slot);
  if (!unsent) return;
  // An unchanged comment keeps its idempotency key, so a retry cannot post it twice.
  const isAsBefore =
    unsent.replaces === way.replaces &&
    Boolean(unsent.isPrivate) === way.isPrivate &&
    Boolean(unsent.notifies) === way.notifies;
  if (!isAsBefore) changeComposer(slot, way);
  await sendComposer(slot);
}

function resend(slot: ComposerSlot): void {
  if (unsentComments()[keyOf(slot)]?.sending) void sendComposer(slot);
}

export function useUnsentComment(slot: ComposerSlot): UnsentComment | undefined {
  // Synchronous, or the caret would jump to the end on each key.
  return useSnapshot(unsentComments(), { sync: true })[keyOf(slot)];
}

/** The user's open composers in a topic, except those inside drafts, which render their own. */
export function useComposerSlots(topic: Topic): ComposerSlot[] {
  const user = useUser()?.id;
  const { slots } = useSnapshot(open());
  const kept = useRoom('desk', topic).data?.drafts;
  if (user)
    dependOnFact('storedUnder', storagePrefix() + JSON.stringify([user, topic]).slice(0, -1));
  return useMemo(
    () =>
      slots
        .filter((slot) => slot.user === user && slot.topic === topic && !slot.form)
        .filter(({ saved }) => !saved || kept?.every(({ id }) => id !== saved)),
    [slots, user, topic, kept],
  );
}

/** How many saved drafts of a topic are open in a composer, with changes that are not saved. */
export function useUnsavedEdits(saved: readonly SavedDraft[]): number {
  const all = useSnapshot(unsentComments());
  const edits = saved.flatMap((one) => all[keyOf(slotOfSaved(one))] ?? []);
  return edits.filter((edit) => !isUnchangedEdit(edit)).length;
}

/** Closes the edits in which nothing has changed. */
export function closeIdleEdits(): void {
  open()
    .slots.filter((slot) => isUnchangedEdit(unsentIn(slot)))
    .forEach(closeComposer);
}

function restoreFromStorage(): void {
  const keys = Object.keys(localStorage).filter((name) => name.startsWith(storagePrefix()));
  for (const key of keys) {
    const { slot, draft: unsent } = JSON.parse(localStorage.getItem(key) ?? '');
    // An upload does not survive a reload.
    for (const upload of unsent.uploads ?? []) {
      if (upload.state === 'sending') upload.state = 'failed';
    }
    update(slot, unsent);
  }
}

/**
 * Restores what this browser kept, and resends unconfirmed comments whenever the socket connects.
 */
export function syncComposers(): void {
  restoreFromStorage();
  // The event can outrun the HTTP reply, so it too retires the optimistic copy.
  socket().on('event', (event) => {
    if (event.type !== 'comment.added' && event.type !== 'draft.saved') return;
    if (event.data.requestKey) retire(event.data.requestKey);
  });
  socket().on('connect', () => open().slots.forEach(resend));
}
