import type { LinkedJob } from '../../../models/contracts/jobs/jobs.ts';
import { cachedReply } from '../../api/queries.ts';
import { useCall } from '../../api/use-call.ts';
import { useRoom } from '../../sync/rooms.ts';

/** The jobs of a change or a review, kept current. Null until they have loaded. */
export function useLinkedJobs(id: number): LinkedJob[] | null {
  const mark = useRoom('jobs').data?.mark;
  const input = { params: { id } };
  // It reads once the room is joined, so that no change is missed. Preloaded jobs show until then.
  const { data } = useCall('GET /changes/:id/jobs', mark === undefined ? null : input, mark);
  return (data ?? cachedReply('GET /changes/:id/jobs', input))?.jobs ?? null;
}
