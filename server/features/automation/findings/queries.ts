import type { Finding, FindingsView } from '../../../../models/contracts/automation/findings.ts';
import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Context } from '../../../core/context.ts';
import { isPrivateRun, presentRun } from '../../reviews/index.ts';
import { listRuns } from '../test-runs/index.ts';

export function presentFindings(viewer: Context, run: TestRun, findings: Finding[]): FindingsView {
  const { id, review, version } = run;
  return { run: id, review, version, title: presentRun(viewer, run).title, findings };
}

/** The runs of a version that have findings, as far as the actor may know of them. */
export async function listFindings(
  ctx: Context,
  review: number,
  version?: number,
): Promise<FindingsView[]> {
  const runs = await listRuns(ctx, review, version);
  const shown = runs.filter((run) => run.findings > 0 && !isPrivateRun(ctx, run));
  const stored = await ctx.db.findings.find({ run: { $in: shown.map(({ id }) => id) } });
  return shown.map((run) =>
    presentFindings(ctx, run, stored.find((one) => one.run === run.id)?.findings ?? []),
  );
}
