import { useMemo } from 'react';
import type { Finding, FindingsView } from '../../../../models/contracts/automation/findings.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useRoom } from '../../../sync/rooms.ts';

/** A finding, with the check that made it and the review that it is on. */
export interface ShownFinding extends Finding {
  check: string;
  review: number;
}

function keyOf(check: string, { file, lines, rule, message }: Finding): string {
  return JSON.stringify([check, file, lines, rule, message]);
}

/** A test that runs again in the commit queue repeats most of what it found in the version. */
function shownOf(checks: readonly FindingsView[]): ShownFinding[] {
  const own = checks.filter(({ queued }) => !queued);
  const known = new Set(own.flatMap((one) => one.findings.map((it) => keyOf(one.title, it))));
  return checks.flatMap(({ title: check, review, queued, findings }) =>
    findings
      .filter((finding) => !queued || !known.has(keyOf(check, finding)))
      .map((finding) => ({ ...finding, check, review })),
  );
}

/** What checks have found in the version on screen, live. */
export function useFindings(
  { id, testRuns }: ReviewView,
  version: number,
): { findings: ShownFinding[]; isLoading: boolean } {
  const { data, failure } = useRoom('findings', `${id}/${version}`);
  const checks = data?.checks;
  const findings = useMemo(() => shownOf(checks ?? []), [checks]);
  return { findings, isLoading: testRuns.length > 0 && !data && !failure };
}
