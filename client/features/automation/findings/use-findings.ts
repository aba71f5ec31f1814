import { useMemo } from 'react';
import type { Finding } from '../../../../models/contracts/automation/findings.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useRoom } from '../../../sync/rooms.ts';

/** A finding, with the check that made it and the review that it is on. */
export interface ShownFinding extends Finding {
  check: string;
  review: number;
}

/** What checks have found in the version on screen, live. */
export function useFindings(
  { id, testRuns }: ReviewView,
  version: number,
): { findings: ShownFinding[]; isLoading: boolean } {
  const { data, failure } = useRoom('findings', `${id}/${version}`);
  const checks = data?.checks;
  const findings = useMemo(
    () =>
      (checks ?? []).flatMap(({ title: check, review, findings: own }) =>
        own.map((finding) => ({ ...finding, check, review })),
      ),
    [checks],
  );
  return { findings, isLoading: testRuns.length > 0 && !data && !failure };
}
