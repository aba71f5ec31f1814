// A program changes a text by replacing passages, and anyone can undo all that it did.
import * as Y from 'yjs';
import { changesBetween, type TextChange } from './text-changes.ts';

/** Consecutive characters, by the Yjs id of the first. */
interface Run {
  client: number;
  clock: number;
  text: string;
}

function* itemsOf(text: Y.Text): Generator<{ item: Y.Item; offset: number }> {
  let offset = 0;
  for (let item = text._start; item; item = item.right) {
    yield { item, offset };
    if (!item.deleted) offset += item.length;
  }
}

/** One change for each line or run of lines, so that an undo restores words, and not stray letters. */
export function wholeChanges(text: string, wanted: string): TextChange[] {
  const joined: TextChange[] = [];
  for (const change of changesBetween(text, wanted)) {
    const last = joined.at(-1);
    const between = last && text.slice(last.end, change.start);
    if (!last || between?.includes('\n')) joined.push({ ...change });
    else Object.assign(last, { end: change.end, text: last.text + between + change.text });
  }
  return joined;
}

/** The characters that these changes are about to delete. */
export function removedBy(text: Y.Text, changes: readonly TextChange[]): Run[] {
  const whole = text.toString();
  const runs: Run[] = [];
  for (const { item, offset } of itemsOf(text)) {
    for (const change of item.deleted ? [] : changes) {
      const start = Math.max(change.start, offset);
      const end = Math.min(change.end, offset + item.length);
      if (start >= end) continue;
      const { client, clock } = item.id;
      runs.push({ client, clock: clock + start - offset, text: whole.slice(start, end) });
    }
  }
  return runs;
}

/** Deletes what these replacements inserted, and restores what they removed of others' text. */
export function undoing(
  text: Y.Text,
  replacements: readonly { client: number; removed: readonly Run[] }[],
): TextChange[] {
  const own = new Set(replacements.map(({ client }) => client));
  const removed = replacements.flatMap((one) => one.removed).sort((a, b) => a.clock - b.clock);
  const changes: TextChange[] = [];
  for (const { item, offset } of itemsOf(text)) {
    const { client, clock } = item.id;
    if (own.has(client)) {
      if (!item.deleted) changes.push({ start: offset, end: offset + item.length, text: '' });
    } else if (item.deleted) {
      // Yjs merges deleted neighbours, so an item can hold several runs, or a part of one.
      const restored = removed
        .filter((run) => run.client === client && run.clock < clock + item.length)
        .map((run) =>
          run.text.slice(Math.max(0, clock - run.clock), clock + item.length - run.clock),
        )
        .join('');
      if (restored) changes.push({ start: offset, end: offset, text: restored });
    }
  }
  return changes;
}

/** A caret after the character before `offset`, as the editor's windows share theirs. */
export function caretAt(text: Y.Text, offset: number): object {
  const position = Y.createRelativePositionFromTypeIndex(text, offset, -1);
  return { anchor: position, head: position };
}
