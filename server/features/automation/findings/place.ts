// Puts what was posted on the lines of the tested commit, and of the version that shows it.
import type { FileMarks } from '../../../../models/contracts/automation/coverage.ts';
import type { Finding, FindingInput } from '../../../../models/contracts/automation/findings.ts';
import type { Edit } from '../../../../models/contracts/repositories/diffs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { marksOf, portHits } from '../../../../models/rules/automation/coverage.ts';
import { bareLines } from '../../../../models/rules/comments/suggestions.ts';
import {
  asDepotFile,
  pathInBranch,
  toDepotFile,
} from '../../../../models/rules/repositories/depot-path.ts';
import { portLine, portRange } from '../../../../models/rules/repositories/diffs/porting.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, TooLarge } from '../../../core/errors.ts';
import type { Report } from '../../../threads/index.ts';
import type { Posted } from './receive.ts';
import { loadTestedText, type TestedFiles } from './tested-files.ts';

/** The lines that suggestions replace are stored with them, and go to every window. */
const MAX_REPLACED_CHARACTERS = 500_000;

type Unsaved = Omit<Finding, 'id'>;
type Unplaced = Omit<Unsaved, 'file'>;

/** The same things twice. They differ only for a candidate. */
export interface Placed<Item> {
  tested: Item[];
  shown: Item[];
}

/** A finding that waits for the text of its file. It gives null to be skipped. */
interface Pending {
  path: string | null;
  on(text: readonly string[]): Unplaced | null;
}

function fromInput(review: Review, input: FindingInput, index: number, isStrict: boolean): Pending {
  const { line, endLine, severity = 'warning', message, rule = null, url = null } = input;
  const lines = line ? { first: line, last: endLine ?? line } : null;
  return {
    path: pathInBranch(review, asDepotFile(review, input.file)),
    on(text): Unplaced | null {
      if (lines && lines.last > text.length) {
        if (!isStrict) return null;
        const field = `findings.${index}.${endLine ? 'endLine' : 'line'}`;
        throw invalidField(field, `There is no line ${lines.last} in ${input.file}.`);
      }
      const suggestion =
        lines && typeof input.suggestion === 'string'
          ? { before: text.slice(lines.first - 1, lines.last), after: bareLines(input.suggestion) }
          : null;
      return { lines, severity, message, rule, url, suggestion, appliedIn: null };
    },
  };
}

/** Tools report on the end of a file with a line that it lacks, which makes that the file's. */
function fromReport({ remarks, format }: Report): Pending[] {
  return remarks.map(({ file, lines: given, ...said }) => ({
    path: file,
    on({ length }): Unplaced {
      const isInside = given && given.first <= length;
      const lines = isInside ? { first: given.first, last: Math.min(given.last, length) } : null;
      return { ...said, lines, suggestion: null, appliedIn: null, format };
    },
  }));
}

/** Null if its lines came from the branch. A suggestion stays only if they are all unchanged. */
function portFinding(finding: Unplaced, edits: readonly Edit[] | null): Unplaced | null {
  const { lines, suggestion } = finding;
  if (!lines) return finding;
  const [first, last] = [lines.first, lines.last].map((line) => edits && portLine(line, edits));
  if (!edits || !first || !last) return null;
  const isIntact = portRange({ start: lines.first - 1, end: lines.last }, edits) !== null;
  return { ...finding, lines: { first, last }, suggestion: isIntact ? suggestion : null };
}

/** Keeps the findings that are in the version's files. A linter also reports on unchanged files. */
export async function placeFindings(
  ctx: Context,
  review: Review,
  { files }: TestedFiles,
  posted: Posted,
  isCandidate: boolean,
): Promise<Placed<Unsaved>> {
  // A refusal would make the runner's script fail, and take its review out of the queue.
  const pending =
    posted.format === 'findings'
      ? posted.findings.map((input, index) => fromInput(review, input, index, !isCandidate))
      : fromReport(posted);
  const named = new Set(pending.map(({ path }) => path));
  const placed: Placed<Unsaved> = { tested: [], shown: [] };
  let replaced = 0;

  for (const [path, file] of files) {
    if (!named.has(path)) continue;
    const { lines, edits } = await loadTestedText(ctx, review, file);
    for (const one of pending) {
      const finding = one.path === path && one.on(lines);
      if (!finding) continue;
      replaced += finding.suggestion?.before.join('\n').length ?? 0;
      if (replaced > MAX_REPLACED_CHARACTERS) {
        throw new TooLarge(
          `The suggestions of a run replace at most ${MAX_REPLACED_CHARACTERS} characters.`,
        );
      }
      placed.tested.push({ file: toDepotFile(review, path), ...finding });
      const ported = portFinding(finding, edits);
      if (ported) placed.shown.push({ file: toDepotFile(review, file.path), ...ported });
    }
  }
  return placed;
}

export async function placeCoverage(
  ctx: Context,
  review: Review,
  { files }: TestedFiles,
  { hits: measured }: Report,
): Promise<Placed<FileMarks>> {
  const placed: Placed<FileMarks> = { tested: [], shown: [] };
  for (const hits of measured) {
    const file = files.get(hits.file);
    if (!file) continue;
    const { lines, shownCount, edits } = await loadTestedText(ctx, review, file);
    placed.tested.push({ path: hits.file, marks: marksOf(hits, lines.length) });
    const marks = edits && marksOf(portHits(hits, edits), shownCount);
    if (marks) placed.shown.push({ path: file.path, marks });
  }
  return placed;
}
