import type { FindingsView, RunResults } from '../../../../models/contracts/automation/findings.ts';
import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import { hasResults } from '../../../../models/rules/automation/findings.ts';
import type { Context } from '../../../core/context.ts';
import { loadReview, presentRun } from '../../reviews/index.ts';
import { listReportingRuns, shownOf, versionOf } from '../test-runs/index.ts';

export function presentFindings(viewer: Context, run: TestRun, results: RunResults): FindingsView {
  const { id, review, version, candidate } = run;
  const { title } = presentRun(viewer, run);
  return {
    run: id,
    review,
    version,
    title,
    ...(candidate && { queued: true }),
    ...shownOf(results),
  };
}

/** The runs of a version that have results, as far as the actor may know of them. */
export async function listFindings(
  ctx: Context,
  id: number,
  version?: number,
): Promise<FindingsView[]> {
  const review = await loadReview(ctx, id);
  const runs = await listReportingRuns(ctx, review, versionOf(review, version));
  const stored = await ctx.db.findings.find({ run: { $in: runs.map((run) => run.id) } });
  return runs
    .flatMap((run) => {
      const results = stored.find((one) => one.run === run.id);
      return results ? presentFindings(ctx, run, results) : [];
    })
    .filter(hasResults);
}
