// Finds the edits that change only formatting. In doubt, an edit is a real one.
import type { Edit, FileDiff, Range } from '../../../models/contracts/repositories/diffs.ts';
import { grammarOf } from '../../../models/rules/repositories/code/grammars.ts';
import { splitLines } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { withTree } from '../parse.ts';
import { SPACING } from './spacing.ts';
import { type Token, tokensOf } from './tokens.ts';

/** Git may cut one reformatted passage into this many edits, at lines that match by chance. */
const MAX_EDITS_IN_RUN = 32;

interface Input {
  path: string;
  before: string;
  after: string;
  edits: readonly Edit[];
}

/** Edits in a row, with the offsets of all that they span on each side. */
interface Run extends Edit {
  indexes: number[];
}

/** A text's lines, by their offsets in it and in what is left of it without whitespace. */
class Measured {
  readonly #offsets = [0];
  readonly #denseOffsets = [0];
  readonly #dense: string;

  constructor(text: string) {
    const dense = splitLines(text).map((line, at) => {
      const kept = line.replace(/[ \t\r\n]+/g, '');
      this.#offsets.push((this.#offsets[at] ?? 0) + line.length);
      this.#denseOffsets.push((this.#denseOffsets[at] ?? 0) + kept.length);
      return kept;
    });
    this.#dense = dense.join('');
  }

  dense({ start, end }: Range): string {
    return this.#dense.slice(this.#denseOffsets[start], this.#denseOffsets[end]);
  }

  offsets({ start, end }: Range): Range {
    return { start: this.#offsets[start] ?? 0, end: this.#offsets[end] ?? 0 };
  }
}

/** The shortest runs of edits whose sides differ in nothing but whitespace. */
function whitespaceRuns({ before, after, edits }: Input): Run[] {
  const [left, right] = [new Measured(before), new Measured(after)];
  function runFrom(first: Edit, at: number): Run | undefined {
    for (const [nth, last] of edits.slice(at, at + MAX_EDITS_IN_RUN).entries()) {
      const removed = { start: first.before.start, end: last.before.end };
      const added = { start: first.after.start, end: last.after.end };
      if (left.dense(removed) !== right.dense(added)) continue;
      const indexes = Array.from({ length: nth + 1 }, (_, offset) => at + offset);
      return { indexes, before: left.offsets(removed), after: right.offsets(added) };
    }
    return undefined;
  }

  const runs: Run[] = [];
  edits.forEach((edit, at) => {
    const run = at > (runs.at(-1)?.indexes.at(-1) ?? -1) && runFrom(edit, at);
    if (run) runs.push(run);
  });
  return runs;
}

/** The tokens that reach into a range, with what leads to each of them and to the next one. */
function syntaxIn(tokens: readonly Token[], { start, end }: Range): string[] {
  let [low, high] = [0, tokens.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tokens[middle]?.end ?? 0) > start) high = middle;
    else low = middle + 1;
  }
  const syntax: string[] = [];
  for (let token = tokens[low]; token; token = tokens[++low]) {
    syntax.push(token.lead);
    if (token.start >= end || token.text === '') break;
    syntax.push(token.text);
  }
  return syntax;
}

export async function findReformatted(
  input: Input,
): Promise<Pick<FileDiff, 'reformatted' | 'formattingKept'>> {
  const { path } = input;
  const runs = whitespaceRuns(input);
  if (runs.length === 0) return { reformatted: [] };
  const grammar = grammarOf(path);
  if (!grammar || !SPACING[grammar]) return { formattingKept: 'language' };

  const sides: Token[][] = [];
  for (const content of [input.before, input.after]) {
    const parsed = await withTree({ path, content }, tokensOf);
    if ('skipped' in parsed) return { formattingKept: parsed.skipped };
    if (!parsed.value) return { formattingKept: 'syntax' };
    sides.push(parsed.value);
  }
  const [left = [], right = []] = sides;
  const same = runs.filter((run) => {
    const [before, after] = [syntaxIn(left, run.before), syntaxIn(right, run.after)];
    return before.length === after.length && before.every((part, at) => part === after[at]);
  });
  return { reformatted: same.flatMap(({ indexes }) => indexes) };
}
