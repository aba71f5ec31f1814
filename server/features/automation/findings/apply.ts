import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { applyAsVersion, type Located, portToHead, refusal, stale } from '../../comments/index.ts';
import { isPrivateRun } from '../../reviews/index.ts';
import { saveResults } from '../test-runs/index.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    findingsApplied: { review: number; findings: number[]; version: number };
  }
}

async function locate(ctx: Context, review: Review, id: number): Promise<Located> {
  const stored = await ctx.db.findings.findOne({ review: review.id, 'findings.id': id });
  const run = stored && (await ctx.db.testRuns.findOne({ id: stored.run }));
  const finding = stored?.findings.find((one) => one.id === id);
  if (!run || !finding || isPrivateRun(ctx, run)) {
    throw new NotFound(
      `There is no finding ${id} in review ${review.id}. Its test may have run again.`,
    );
  }

  const { file, lines, suggestion, appliedIn } = finding;
  const { version } = run;
  const source = { name: `finding ${id}`, version, user: null };
  if (!lines || !suggestion) throw new Conflict(`Finding ${id} holds no suggestion.`);
  if (appliedIn) throw refusal(source, `was already applied in version ${appliedIn}`);

  const context = { file, version, startLine: lines.first, rightLine: lines.last };
  const ported = await portToHead(ctx, { topic: `reviews/${review.id}`, context });
  if (!ported) throw stale(source);
  return { ...ported, source, lines: suggestion.after, expected: suggestion.before };
}

/** Returns the number of the new version. */
export function applyFindings(ctx: Context, id: number, findings: number[]): Promise<number> {
  return applyAsVersion(ctx, id, async (review) => {
    const suggestions: Located[] = [];
    for (const finding of findings) suggestions.push(await locate(ctx, review, finding));
    return {
      suggestions,
      marks: (version) => ({ kind: 'findingsApplied', data: { review: id, findings, version } }),
    };
  });
}

export function recordFindingsApplied(
  _ctx: Context,
  { review, findings: ids, version }: Outcomes['findingsApplied'],
): FinalStep {
  return async (tx) => {
    for (const stored of await tx.db.findings.find({ review, 'findings.id': { $in: ids } })) {
      const run = await tx.db.testRuns.findOne({ id: stored.run });
      const marked = stored.findings.map((one) =>
        ids.includes(one.id) ? { ...one, appliedIn: version } : one,
      );
      if (run) await saveResults(tx, run, { ...stored, findings: marked });
    }
  };
}
