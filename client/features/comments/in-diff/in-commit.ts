// Comments in the diff of one commit. They are stored on its version, so the whole diff has them too.
import { t } from 'i18next';
import type { ContextInput } from '../../../../models/contracts/comments/comments.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { LineMap } from '../../../../models/contracts/reviews/commits.ts';
import type { DiffLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { MESSAGE_FILE } from '../../../../models/rules/repositories/diffs/message-file.ts';
import { lineInCommit, lineInVersion } from '../../../../models/rules/reviews/commit-lines.ts';
import type { Annotation } from '../../../diff/state/annotations.ts';

export const SHORT_COMMIT = 10;

export interface ShownCommit {
  id: string;
  lineMaps: readonly LineMap[];
}

/** Moves annotations from a version's lines to a commit's, and leaves out those on other lines. */
export function placeInCommit<Item extends Annotation>(
  items: readonly Item[],
  { lineMaps }: ShownCommit,
): Item[] {
  const maps = new Map(lineMaps.map((map) => [map.inVersion, map]));
  return items.flatMap((item) => {
    if (item.file === MESSAGE_FILE) return item;
    const map = maps.get(item.file);
    if (!map) return [];
    const isOnLine = item.address.leftLine || item.address.rightLine;
    const address = isOnLine ? lineInCommit(item.address, map) : {};
    return address ? { ...item, file: map.depotFile, address } : [];
  });
}

/**
 * Where a new comment goes. If the whole diff lacks its line, that is the file or else the review,
 * and `quote` says what it is about.
 */
export function startInCommit(
  { id, lineMaps }: ShownCommit,
  version: number | undefined,
  file: FileView,
  line?: DiffLine,
): { context: ContextInput; quote?: string } {
  const map = lineMaps.find(({ depotFile }) => depotFile === file.depotFile);
  const context = map ? { version, file: map.inVersion } : {};
  if (map && !line) return { context };
  const address = map && line && lineInVersion({ leftLine: line.left, rightLine: line.right }, map);
  if (address) return { context: { ...context, ...address } };

  const place = line ? `${file.path}:${line.right ?? line.left}` : file.path;
  const heading = t('commits.quote', { place, commit: id.slice(0, SHORT_COMMIT) });
  return { context, quote: line ? `${heading}\n\n    ${line.text}\n\n` : `${heading}\n\n` };
}
