import { proxy, ref } from 'valtio';
import type { FileDiff, Range } from '../../../models/contracts/diffs.ts';
import { type DiffLine, diffLines, textOf } from '../../../models/rules/diff-lines.ts';
import { highlight } from './highlight/highlight.ts';
import type { Token } from './highlight/protocol.ts';
import { changedWords } from './words.ts';

/** One file's diff. Its lines are there at once; colours and word highlights follow on demand. */
export class LoadedDiff {
  readonly diff: FileDiff;
  readonly lines: DiffLine[];
  readonly colours = proxy({ left: ref<Token[][]>([]), right: ref<Token[][]>([]) });
  readonly #words = new Map<number, Range[][] | null>();

  constructor(diff: FileDiff, fileName: string) {
    this.diff = diff;
    this.lines = diffLines(diff);
    void this.#colour('right', fileName);
    // Unchanged lines take their colours from the right side.
    if (this.lines.some(({ kind }) => kind === 'delete')) void this.#colour('left', fileName);
  }

  async #colour(side: 'left' | 'right', fileName: string): Promise<void> {
    this.colours[side] = ref(await highlight(fileName, textOf(this.diff[side])));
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
