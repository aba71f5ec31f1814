import type { LiveEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';

export function jobsAfter(room: Snapshots['jobs'], event: LiveEvent): Snapshots['jobs'] {
  if (event.type === 'jobs.changed') return { ...room, ...event.data };
  if (event.type !== 'jobspec.updated') return room;
  const { spec } = event.data;
  return { spec, mark: `spec ${spec.revision}` };
}
