// The entry of the rich views. It loads with the first file that has one.
import { t } from 'i18next';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { textOf } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { extensionOf } from '../../../models/rules/repositories/media.ts';
import { HEADER } from '../state/diff-store.ts';
import type { LoadedDiff } from '../state/loaded-diff.ts';
import type { Refused, RichBody, RichInputs, RichView } from '../state/rich.ts';
import { type CheckTime, startBudget, Unfit } from './common/budget.ts';
import type { Layout, Section } from './common/layout.ts';
import { markdownLayout } from './markdown/markdown-layout.tsx';
import { notebookLayout } from './notebook/notebook-layout.tsx';
import { LayoutNotes, PieceRow, SectionFold } from './PieceRow.tsx';
import { type PlacedPiece, placePieces, stopOf } from './place-pieces.ts';
import { tableLayout } from './table/table-layout.tsx';

function layoutOf(file: FileView, { diff, lines }: LoadedDiff, checkTime: CheckTime): Layout {
  // Only the source view tells the author's edits from the branch's.
  if (diff.rebased?.length || diff.undone) throw new Unfit('rebase');
  const comparing = { diff, lines, checkTime };
  switch (extensionOf(file.path)) {
    case 'ipynb':
      return notebookLayout(comparing);
    case 'csv':
      return tableLayout(comparing, ',');
    case 'tsv':
      return tableLayout(comparing, '\t');
    default:
      return markdownLayout(comparing);
  }
}

function notesOf({ notes, undrawn }: Layout, { diff }: LoadedDiff): string[] {
  const [before, after] = [textOf(diff.left), textOf(diff.right)];
  const endsOtherwise = before && after && before.endsWith('\n') !== after.endsWith('\n');
  return [
    ...notes,
    ...(endsOtherwise ? [t(after.endsWith('\n') ? 'rich.newlineAdded' : 'rich.newlineGone')] : []),
    ...(undrawn > 0 ? [t('rich.undrawn', { count: undrawn })] : []),
  ];
}

function viewOf(file: FileView, loaded: LoadedDiff, layout: Layout): RichView {
  const { lines } = loaded;
  const { sections, context } = layout;
  const { pieces, ownerOf } = placePieces(sections, lines);
  const notes = notesOf(layout, loaded);

  /** The changed ones with their neighbours, those with threads, and those that were opened. */
  function shownSections({ byLine, opened }: RichInputs): Set<Section | undefined> {
    const shown = new Set<Section | undefined>(sections.filter(({ isPinned }) => isPinned));
    sections.forEach(({ change }, at) => {
      if (change !== 'major') return;
      for (const near of sections.slice(Math.max(0, at - context), at + context + 1))
        shown.add(near);
    });
    for (const index of byLine.keys()) shown.add(ownerOf[index]?.section);
    const isOpened = new Uint8Array(lines.length);
    for (const { start, end } of opened) isOpened.fill(1, start, end);
    for (const { section, first, owned } of pieces) {
      if (isOpened[first] || owned.some((index) => isOpened[index])) shown.add(section);
    }
    sections.forEach((section, at) => {
      // A fold takes a row itself, so hiding a single one gains nothing.
      const isAlone = at > 0 && shown.has(sections[at - 1]) && shown.has(sections[at + 1]);
      if (isAlone && context > 0 && section.change === 'none') shown.add(section);
    });
    return shown;
  }

  function pieceBody(placed: PlacedPiece, inputs: RichInputs): RichBody {
    return {
      kind: 'rich',
      nth: placed.nth,
      index: stopOf(placed) ?? placed.last,
      owned: placed.owned,
      loaded,
      draw: (actions, drawLine) => (
        <PieceRow {...{ file, actions, placed, lines, inputs, drawLine }} />
      ),
    };
  }

  function foldBody(folded: readonly PlacedPiece[], isLast: boolean): RichBody {
    const [{ nth, first }] = folded as [PlacedPiece];
    const range = {
      start: first,
      end: folded.reduce((end, { last }) => Math.max(end, last + 1), 0),
    };
    const inside = [...new Set(folded.map(({ section }) => section))];
    return {
      kind: 'fold',
      nth,
      range,
      loaded,
      draw: (actions) => (
        <SectionFold sections={inside} {...{ file, actions, layout, range, isLast }} />
      ),
    };
  }

  const notesBody: RichBody = {
    kind: 'rich',
    nth: HEADER,
    index: HEADER,
    owned: [],
    loaded,
    draw: (actions) => <LayoutNotes {...{ file, actions, notes }} />,
  };

  function startsChange({ piece, section, nth }: PlacedPiece): boolean {
    const above = pieces[nth - 1];
    const goesOn = above?.section === section && above.piece.isChanged && above.owned.length > 0;
    return section.change === 'major' && piece.isChanged && !goesOn;
  }

  return {
    bodies(inputs): RichBody[] {
      const shown = inputs.whole ? new Set(sections) : shownSections(inputs);
      const bodies: RichBody[] = notes.length > 0 ? [notesBody] : [];
      let folded: PlacedPiece[] = [];
      for (const placed of pieces) {
        if (!shown.has(placed.section)) {
          folded.push(placed);
          continue;
        }
        if (folded.length > 0) bodies.push(foldBody(folded, false));
        folded = [];
        bodies.push(pieceBody(placed, inputs));
      }
      return folded.length > 0 ? [...bodies, foldBody(folded, true)] : bodies;
    },
    stops(onlyChanges): number[] {
      const reached = onlyChanges ? pieces.filter(startsChange) : pieces;
      const stops = reached.flatMap((placed) => stopOf(placed) ?? []);
      return onlyChanges && stops.length > 0 ? stops : [HEADER, ...stops];
    },
    rankOf: (index) => ownerOf[index]?.nth ?? HEADER,
    firstOf: (index) => (ownerOf[index]?.last === index ? ownerOf[index].first : index),
  };
}

function refusalOf(error: unknown): string {
  // Input that is nested too deeply overflows a parser's stack.
  const why =
    error instanceof Unfit
      ? t(`rich.unfit.${error.reason}`, { line: error.line })
      : t('rich.unfit.unreadable');
  return t('rich.asSource', { why });
}

/** A file's rich view, or why it is shown as source. */
export function richViewOf(
  file: FileView,
  loaded: LoadedDiff,
  checkTime = startBudget(),
): RichView | Refused {
  // The file's own note says why it has no lines.
  if (loaded.lines.length === 0) return { refusal: '' };
  try {
    const layout = layoutOf(file, loaded, checkTime);
    if (layout.sections.every(({ change }) => change === 'none')) throw new Unfit('undrawn');
    return viewOf(file, loaded, layout);
  } catch (error) {
    return { refusal: refusalOf(error) };
  }
}
