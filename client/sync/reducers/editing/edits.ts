import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { isRestorable } from '../../../../models/rules/editing/edits.ts';
import { oldestFirst, upsert } from '../lists.ts';

function newestFirst(a: SharedEdit, b: SharedEdit): number {
  return b.created - a.created || Number(b.id > a.id) - Number(b.id < a.id);
}

function editsAfter(room: Snapshots['edits'], event: LiveEvent): Snapshots['edits'] {
  if (event.type !== 'edit.updated') return room;
  const { edit } = event.data;
  return {
    ...room,
    edits: upsert(room.edits, edit, newestFirst).filter(({ ending }) => !ending),
    ended: upsert(room.ended, edit, newestFirst).filter(
      (one) => one.ending && (one.late.length > 0 || isRestorable(one, edit.updated)),
    ),
  };
}

function editAfter(room: Snapshots['edit'], event: LiveEvent): Snapshots['edit'] {
  // An HTTP reply can deliver the same change before or after its event.
  const isNewer = event.type === 'edit.updated' && event.data.edit.revision > room.edit.revision;
  return isNewer ? event.data : room;
}

function chatAfter(room: Snapshots['chat'], event: LiveEvent): Snapshots['chat'] {
  const { messages } = room;
  if (event.type === 'chat.added')
    return { messages: upsert(messages, event.data.message, oldestFirst) };
  if (event.type !== 'chat.removed') return room;
  return { messages: messages.filter(({ id }) => id !== event.data.id) };
}

function trialAfter(room: Snapshots['trial'], event: LiveEvent): Snapshots['trial'] {
  if (event.type !== 'trial.updated') return room;
  const { run } = event.data;
  return { runs: upsert(room.runs, run, oldestFirst).filter(({ trial }) => trial === run.trial) };
}

export const editReducers = {
  edits: editsAfter,
  edit: editAfter,
  chat: chatAfter,
  trial: trialAfter,
};
