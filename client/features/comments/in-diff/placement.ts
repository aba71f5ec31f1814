import type { ContextInput, Position } from '../../../../models/contracts/comments/comments.ts';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import type {
  DiffLine,
  LineAddress,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { LineRange } from '../../../sync/draft-content.ts';
import { keyOf, type Slot } from '../../../sync/drafts.ts';
import type { ShownFinding } from '../../automation/findings/use-findings.ts';
import { standsAlone } from '../tab/tab-rows.ts';

/** The versions on screen. `from` is absent for the base, and both are for a plain change. */
export interface Comparison {
  from?: number;
  to?: number;
}

interface Spot {
  file: string;
  /** Empty where it belongs to the file as a whole. */
  address: LineAddress;
  outdated: boolean;
  /** The lines of a range, as they are numbered on the right side. */
  range?: LineRange;
}

type Remarks = { thread: Thread } | { saved: SavedDraft } | { draft: Slot };

/** A thread, a saved draft or a composer, and where it goes in its file. */
export type Remark = Spot & Remarks;
export type Annotation = Remark | (Spot & { finding: ShownFinding });
export type Annotations = ReadonlyMap<FileView, Annotation[]>;

export function findingsIn(items: readonly Annotation[] = []): ShownFinding[] {
  return items.flatMap((item) => ('finding' in item ? item.finding : []));
}

/** What people have written, or are writing. */
export function remarksIn(items: readonly Annotation[] = []): Remark[] {
  return items.filter((item): item is Remark => !('finding' in item));
}

export function holdsComment(annotation: Annotation, id: number | undefined): boolean {
  if (!('thread' in annotation)) return false;
  const { root, replies } = annotation.thread;
  return root.id === id || replies.some((reply) => reply.id === id);
}

type Written = LineAddress & { file?: string; version?: number; startLine?: number };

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
  drafts: readonly Slot[];
  saved: readonly SavedDraft[];
  /** Those of the version on the right. */
  findings?: readonly ShownFinding[];
  /** Null while the first are loading. */
  positions: Positions | null;
}

export function annotate(
  files: readonly FileView[],
  comparison: Comparison,
  { threads, drafts, saved, findings = [], positions }: Conversation,
): Annotations {
  // A file's present name wins over another's former one.
  const fileNamed = new Map([
    ...files.map((file) => [file.fromFile, file] as const),
    ...files.map((file) => [file.depotFile, file] as const),
  ]);
  const annotations = new Map<FileView, Annotation[]>();

  function add(spot: Spot | null, what: Remarks | { finding: ShownFinding }): void {
    const file = spot && fileNamed.get(spot.file);
    if (file) annotations.set(file, [...(annotations.get(file) ?? []), { ...spot, ...what }]);
  }

  function spotFor(written: Written, ported?: Position): Spot | null {
    const { againstBase } = fileNamed.get((ported ?? written).file) ?? {};
    return spotOf(againstBase ? { to: comparison.to } : comparison, written, ported);
  }

  for (const finding of findings) {
    const address = { rightLine: finding.lines?.last };
    add({ file: finding.file, address, outdated: false }, { finding });
  }
  for (const thread of threads) {
    add(spotFor(thread.root.context, positions?.get(thread.root.id)), { thread });
  }
  for (const one of saved.filter((draft) => standsAlone(draft, threads))) {
    add(spotFor(one.context, positions?.get(one.id)), { saved: one });
  }
  for (const draft of drafts) add(spotFor(draft.context, positions?.get(keyOf(draft))), { draft });
  return annotations;
}

/** The nearest draft below a line of the right side, as a range that starts at that line. */
export function stretchedTo(drafts: readonly Slot[], start: ContextInput): Slot | null {
  const { file, version, rightLine: startLine } = start;
  if (!startLine) return null;
  const lineOf = ({ context }: Slot): number => context.rightLine ?? 0;
  const [nearest] = drafts
    .filter(({ context }) => context.file === file && context.version === version)
    .filter((slot) => lineOf(slot) > startLine)
    .sort((a, b) => lineOf(a) - lineOf(b));
  return nearest ? { ...nearest, context: { ...nearest.context, startLine } } : null;
}
