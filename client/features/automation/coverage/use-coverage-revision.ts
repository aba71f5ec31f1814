import { useRoom } from '../../../sync/rooms.ts';

export interface OfVersion {
  review: number;
  version: number;
}

/** Changes whenever a version's coverage does, and is empty without any. */
export function useCoverageRevision({ review, version }: OfVersion): string {
  const checks = useRoom('findings', `${review}/${version}`).data?.checks ?? [];
  return checks.flatMap(({ coverage }) => coverage ?? []).join();
}
