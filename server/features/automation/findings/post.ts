import type { Finding, FindingInput } from '../../../../models/contracts/automation/findings.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import { asDepotFile, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, TooLarge } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { contentsOf, loadFileDiff } from '../../repositories/index.ts';
import { loadReview, transactOnReview } from '../../reviews/index.ts';
import { asRunner, type Callback, loadRunFor, saveFindings, saveRuns } from '../test-runs/index.ts';

/** The lines that suggestions replace are stored with them, and go to every window. */
const MAX_REPLACED_CHARACTERS = 500_000;

/** A posted finding, with its index in the request. */
type Numbered = FindingInput & { index: number };
type Unsaved = Omit<Finding, 'id'>;

function byDepotFile(review: Review, inputs: readonly FindingInput[]): Map<string, Numbered[]> {
  const grouped = new Map<string, Numbered[]>();
  for (const [index, input] of inputs.entries()) {
    const file = asDepotFile(review, input.file);
    grouped.set(file, [...(grouped.get(file) ?? []), { ...input, index }]);
  }
  return grouped;
}

function findingIn(file: string, text: readonly string[], input: Numbered): Unsaved {
  const {
    line,
    endLine,
    severity = 'warning',
    message,
    rule = null,
    url = null,
    suggestion,
  } = input;
  const lines = line ? { first: line, last: endLine ?? line } : null;
  if (lines && lines.last > text.length) {
    const field = `findings.${input.index}.${endLine ? 'endLine' : 'line'}`;
    throw invalidField(field, `There is no line ${lines.last} in ${input.file}.`);
  }
  const change =
    lines && typeof suggestion === 'string'
      ? { before: text.slice(lines.first - 1, lines.last), after: bareLines(suggestion) }
      : null;
  return { file, lines, severity, message, rule, url, suggestion: change, appliedIn: null };
}

/** Keeps the findings that are in the version's files. A linter also reports on unchanged files. */
async function place(
  ctx: Context,
  review: Review,
  version: number,
  inputs: readonly FindingInput[],
): Promise<Unsaved[]> {
  const depot = ctx.app.depots.open(review.depot);
  const { base = null, commit = '' } = review.versions[version - 1] ?? {};
  const wanted = byDepotFile(review, inputs);
  const placed: Unsaved[] = [];
  let replaced = 0;

  for (const { path, right } of await depot.changedFiles(base, commit)) {
    const file = toDepotFile(review, path);
    const inFile = wanted.get(file);
    if (!inFile) continue;
    const diff = await loadFileDiff(ctx, depot, contentsOf({ left: null, right }));
    const text = bareLines(textOf(diff.right));
    for (const input of inFile) {
      const finding = findingIn(file, text, input);
      replaced += finding.suggestion?.before.join('\n').length ?? 0;
      if (replaced > MAX_REPLACED_CHARACTERS) {
        throw new TooLarge(
          `The suggestions of a run replace at most ${MAX_REPLACED_CHARACTERS} characters.`,
        );
      }
      placed.push(finding);
    }
  }
  return placed;
}

/** Replaces all of a run's findings, so a retry does no harm. Returns how many it now has. */
export async function postFindings(
  caller: Context,
  callback: Callback,
  inputs: readonly FindingInput[],
): Promise<number> {
  const ctx = asRunner(caller);
  const { review: id, version, candidate } = await loadRunFor(ctx, callback);
  // A candidate's lines are not the version's. Refusing them would make a runner's script fail.
  if (candidate) return 0;
  const placed = await place(ctx, await loadReview(ctx, id), version, inputs);
  const firstId = await nextId(ctx, 'finding', placed.length);
  const findings = placed.map((finding, index) => ({ id: firstId + index, ...finding }));

  await transactOnReview(ctx, id, async (tx, review) => {
    const run = { ...(await loadRunFor(tx, callback)), findings: findings.length };
    await saveFindings(tx, run, findings);
    await saveRuns(tx, review, [run], null);
  });
  return findings.length;
}
