import type { LinkedJob } from '../../../models/contracts/jobs/jobs.ts';
import { onAccessChange } from '../../api/access.ts';
import { useCall } from '../../api/use-call.ts';
import { useRoom } from '../../sync/rooms.ts';

const previews = new Map<number, LinkedJob[]>();

/** Shown until the real answer is in. Gives what lets it go again. */
export function previewJobs(id: number, jobs: LinkedJob[]): () => void {
  previews.set(id, jobs);
  return () => {
    if (previews.get(id) === jobs) previews.delete(id);
  };
}

onAccessChange(() => previews.clear());

/** The jobs of a change or a review, kept current. Null until they are known. */
export function useLinkedJobs(id: number): LinkedJob[] | null {
  const mark = useRoom('jobs').data?.mark;
  const input = mark === undefined ? null : { params: { id } };
  return useCall('GET /changes/:id/jobs', input, mark).data?.jobs ?? previews.get(id) ?? null;
}
