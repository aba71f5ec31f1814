import type { LiveEvent } from '../../models/contracts/events.ts';
import type { RoomKind, Snapshot, Snapshots } from '../../models/contracts/rooms.ts';
import { administrationReducers } from './reducers/admin/administration.ts';
import { draftReducers } from './reducers/comments/drafts.ts';
import { changeAfter, reviewAfter } from './reducers/comments/topics.ts';
import { editReducers } from './reducers/editing/edits.ts';
import { inboxAfter } from './reducers/feeds/inbox.ts';
import { integrationReducers } from './reducers/feeds/integrations.ts';
import { streamAfter } from './reducers/feeds/stream.ts';
import { wallReducers } from './reducers/feeds/wall.ts';
import { jobsAfter } from './reducers/jobs/jobs.ts';
import { directoryAfter } from './reducers/people/directory.ts';
import { depotsAfter, locksAfter, mirrorsAfter } from './reducers/repositories/depots.ts';
import { fileReducers } from './reducers/repositories/files.ts';
import { dashboardAfter, turnsAfter } from './reducers/reviews/dashboard.ts';
import { queueAfter } from './reducers/reviews/queue.ts';
import { reviewsAfter, viewersAfter } from './reducers/reviews/reviews.ts';
import { reworkReducers } from './reducers/reviews/rework.ts';
import { invitesAfter, tourAfter } from './reducers/reviews/walk-throughs.ts';

type Reducer<Room> = (room: Room, event: LiveEvent) => Room;

const REDUCERS: { [Kind in RoomKind]: Reducer<Snapshots[Kind]> } = {
  review: reviewAfter,
  change: changeAfter,
  job: changeAfter,
  jobs: jobsAfter,
  reviews: reviewsAfter,
  viewers: viewersAfter,
  invites: invitesAfter,
  tour: tourAfter,
  views: (room, event) => (event.type === 'views.changed' ? { views: event.data.views } : room),
  stream: streamAfter,
  depots: depotsAfter,
  locks: locksAfter,
  mirrors: mirrorsAfter,
  queue: queueAfter,
  dashboard: dashboardAfter,
  turns: turnsAfter,
  inbox: inboxAfter,
  ...wallReducers,
  ...reworkReducers,
  ...integrationReducers,
  ...administrationReducers,
  directory: directoryAfter,
  user: (room, event) => (event.type === 'user.updated' ? event.data : room),
  followers: (room, event) => (event.type === 'followers.changed' ? event.data : room),
  ...editReducers,
  ...fileReducers,
  ...draftReducers,
};

/** A room's state after an event. It stores what the server decided, and decides nothing. */
export function applyEvent(name: string, room: Snapshot, event: LiveEvent): Snapshot {
  const [kind] = name.split(':');
  const reduce = REDUCERS[kind as RoomKind] as Reducer<Snapshot>;
  return reduce(room, event);
}
