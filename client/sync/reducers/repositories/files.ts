import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';

function filesAfter(room: Snapshots['files'], event: LiveEvent): Snapshots['files'] {
  return event.type === 'files.changed' ? event.data : room;
}

function archiveAfter(room: Snapshots['archive'], event: LiveEvent): Snapshots['archive'] {
  return event.type === 'archive.updated' ? event.data : room;
}

export const fileReducers = { files: filesAfter, archive: archiveAfter };
