import type { ContextInput, Position } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { MessageFile } from '../../../../models/contracts/reviews/commits.ts';
import { isResolved, type Thread } from '../../../../models/rules/comments/threads.ts';
import type {
  DiffLine,
  LineAddress,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { type Annotation, filesByPath } from '../../../diff/state/annotations.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { type ComposerSlot, keyOf } from '../../../sync/composers.ts';
import { standsAlone } from '../common/threads.ts';
import type { ShownCommit } from './in-commit.ts';
import { type OnMessage, spotInMessage } from './in-message.ts';

/** The versions on screen. `from` is absent for the base, and both are for a plain change. */
export interface Comparison {
  from?: number;
  to?: number;
  /** The one commit of `to` that is on screen. */
  commit?: ShownCommit;
  /** The commit message that is on screen. */
  message?: MessageFile;
}

export interface Spot extends Pick<Annotation, 'file' | 'address'> {
  outdated: boolean;
  /** The lines of a range, as they are numbered on the right side. */
  range?: LineRange;
}

type Placeable = { thread: Thread } | { saved: SavedDraft } | { composer: ComposerSlot };

/** A thread, a draft or a composer, and where it goes in its file. */
export type PlacedComment = Spot & Placeable;

type Written = LineAddress & OnMessage & { file?: string };

/** The context of a new comment: always the version and line that its writer sees. */
export function contextAt({ from, to }: Comparison, file: FileView, line?: DiffLine): ContextInput {
  if (!line) return { version: to, file: file.depotFile };
  if (line.right) return { version: to, file: file.depotFile, rightLine: line.right };
  const left = line.left ?? line.base;
  // Between two versions, the left side is the earlier one's own text and not the base.
  if (from && !file.againstBase && !line.base) {
    return { version: from, file: file.fromFile ?? file.depotFile, rightLine: left };
  }
  return { version: to, file: file.depotFile, leftLine: left };
}

function spotOf({ from, to }: Comparison, written: Written, ported?: Position): Spot | null {
  const now = written.version === to ? { outdated: false, ...written } : ported;
  if (now?.file && now.rightLine) {
    const { file, startLine, rightLine } = now;
    const range = startLine ? { startLine, rightLine } : undefined;
    return { file, address: now, outdated: false, range };
  }

  if (from && written.version === from && written.file && written.rightLine) {
    const address = { leftLine: written.rightLine };
    return { file: now?.file ?? written.file, address, outdated: false };
  }
  if (!now?.file) return null;
  // Between two versions, the only lines of the base on screen are those that a rebase undid.
  return {
    file: now.file,
    address: from ? { baseLine: now.leftLine } : now,
    outdated: now.outdated,
  };
}

/** Where comments and drafts that were written on other versions stand in `to`, by id or key. */
export type Positions = ReadonlyMap<number | string, Position>;

export interface Conversation {
  threads: readonly Thread[];
  composers: readonly ComposerSlot[];
  saved: readonly SavedDraft[];
  /** Null while the first are loading. */
  positions: Positions | null;
}

export function placeComments(
  files: readonly FileView[],
  comparison: Comparison,
  { threads, composers, saved, positions }: Conversation,
): PlacedComment[] {
  const fileAt = filesByPath(files);
  const placed: PlacedComment[] = [];

  function place(item: Placeable, written: Written, key: number | string): void {
    const ported = positions?.get(key);
    const { againstBase } = fileAt.get((ported ?? written).file) ?? {};
    const spot = written.message
      ? spotInMessage(comparison, written)
      : spotOf(againstBase ? { to: comparison.to } : comparison, written, ported);
    if (spot) placed.push({ ...spot, ...item });
  }

  for (const thread of threads) place({ thread }, thread.root.context, thread.root.id);
  for (const one of saved) {
    if (standsAlone(one, threads)) place({ saved: one }, one.context, one.id);
  }
  for (const composer of composers) place({ composer }, composer.context, keyOf(composer));
  return placed;
}

/** The commit message starts open only if it has changed, or is being discussed. */
export function opensMessage(comparison: Comparison, conversation: Conversation): boolean {
  const { left, edits = [] } = comparison.message?.diff ?? {};
  if (left && edits.length > 0) return true;
  const written = [
    ...conversation.threads.filter((thread) => !isResolved(thread)).map(({ root }) => root),
    ...conversation.saved,
    ...conversation.composers,
  ];
  return written.some(({ context }) => context.message && spotInMessage(comparison, context));
}

/** The nearest composer below a line of the right side, as a range that starts at that line. */
export function extendedTo(
  composers: readonly ComposerSlot[],
  start: ContextInput,
): ComposerSlot | null {
  const { file, version, rightLine: startLine } = start;
  if (!startLine) return null;
  const lineOf = ({ context }: ComposerSlot): number => context.rightLine ?? 0;
  const [nearest] = composers
    .filter(({ context }) => context.file === file && context.version === version)
    .filter((slot) => lineOf(slot) > startLine)
    .sort((a, b) => lineOf(a) - lineOf(b));
  return nearest ? { ...nearest, context: { ...nearest.context, startLine } } : null;
}
