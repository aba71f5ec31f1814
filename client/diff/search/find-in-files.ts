import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { contentId, searchPattern } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { isMessageFile } from '../../../models/rules/repositories/diffs/message-file.ts';
import { read } from '../../api/queries.ts';
import type { DiffStore, Place } from '../state/diff-store.ts';

/** A file has up to three blobs, and the server searches at most a hundred per request. */
export const FILES_AT_ONCE = 33;

function idsOf({ left, right, rightBase }: FileView): string[] {
  return [contentId(left), contentId(right), rightBase].flatMap((id) => id ?? []);
}

async function linesHolding(store: DiffStore, file: FileView, text: string): Promise<Place[]> {
  const loaded = await store.fetch(file);
  const pattern = searchPattern(text);
  return loaded.lines.flatMap((line, index) =>
    line.text.search(pattern) >= 0 ? [{ file, index }] : [],
  );
}

/** The lines of some files that hold a text, in order. Only the diffs with a match are fetched. */
export async function findInFiles(
  store: DiffStore,
  files: readonly FileView[],
  text: string,
): Promise<Place[]> {
  const { ids } = await read('GET /depots/:name/matches', {
    params: { name: store.depot },
    query: { text, ids: files.flatMap(idsOf), encoding: store.encoding },
  });
  const holding = files.filter(
    (file) => isMessageFile(file) || idsOf(file).some((id) => ids.includes(id)),
  );
  return (await Promise.all(holding.map((file) => linesHolding(store, file, text)))).flat();
}
