import { proxy, ref } from 'valtio';
import type { FileDiff, Range } from '../../../models/contracts/repositories/diffs.ts';
import {
  type DiffLine,
  diffLines,
  type Side,
  textOf,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { highlight } from '../../ui/highlight/highlight.ts';
import type { Token } from '../../ui/highlight/protocol.ts';
import { isMarkedGenerated, lacksLargeFile } from './contents.ts';
import { changedWords } from './words.ts';

/** A line this long is taken to be generated or minified. */
const HUGE_LINE = 20_000;

/** One file's diff. Its lines are there at once; colours and word highlights follow on demand. */
export class LoadedDiff {
  readonly diff: FileDiff;
  readonly lines: DiffLine[];
  readonly hasContext: boolean;
  readonly hasHugeLine: boolean;
  readonly isGenerated: boolean;
  readonly colours = proxy({ left: ref<Token[][]>([]), right: ref<Token[][]>([]) });
  readonly #fileName: string;
  readonly #coloured = new Set<Side>();
  readonly #words = new Map<number, Range[][] | null>();

  constructor(diff: FileDiff, fileName: string) {
    this.diff = diff;
    this.#fileName = fileName;
    this.lines = lacksLargeFile(diff) ? [] : diffLines(diff);
    this.hasContext = this.lines.some(({ kind }) => kind === 'context');
    // Both sides must be marked, or adding the mark would collapse a change to a hand-written file.
    this.isGenerated =
      [diff.left, diff.right].every((side) => !side || isMarkedGenerated(side)) &&
      this.lines.length > 0;
    this.hasHugeLine = this.lines.some(
      ({ edit, text }) => edit !== null && text.length > HUGE_LINE,
    );
  }

  /** Asked by each line that is drawn, so a file that is only searched costs no colouring. */
  async colour(side: Side): Promise<void> {
    if (this.#coloured.has(side)) return;
    this.#coloured.add(side);
    this.colours[side] = ref(await highlight(this.#fileName, textOf(this.diff[side])));
  }

  /** The words that changed within the line at an index. */
  wordsAt(index: number): Range[] {
    const line = this.lines[index];
    const edit = this.diff.edits[line?.edit ?? -1];
    if (!line || !edit) return [];

    const removedCount = edit.before.end - edit.before.start;
    const place = line.left
      ? line.left - 1 - edit.before.start
      : removedCount + (line.right ?? 0) - 1 - edit.after.start;
    const first = index - place;
    if (!this.#words.has(first)) {
      const end = first + removedCount + edit.after.end - edit.after.start;
      const texts = this.lines.slice(first, end).map(({ text }) => text);
      this.#words.set(first, changedWords(texts.slice(0, removedCount), texts.slice(removedCount)));
    }
    return this.#words.get(first)?.[place] ?? [];
  }
}
