import { useEffect } from 'react';
import { MAX_VIEW_RUNS } from '../../../../../models/contracts/constants.ts';
import type { DiffSpot, LineSelection } from '../../../../../models/contracts/reviews/presence.ts';
import { BAR_PX, rowElements } from '../../../../diff/navigation/row-elements.ts';
import { useActiveElements } from '../../../../diff/navigation/use-active-elements.ts';
import type { Viewer } from '../../../../diff/state/actions.ts';
import { HEADER } from '../../../../diff/state/diff-store.ts';
import { indexOf, type Row } from '../../../../diff/state/rows.ts';
import { ownSight, type Sight } from '../sight.ts';
import { commentIdOf } from '../use-leading.ts';

interface Drawn {
  row: Row;
  /** Its place in the list. */
  at: number;
  element: HTMLElement;
}

function isInSight(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > BAR_PX + 1 && top < window.innerHeight;
}

function isCode(row: Row | undefined): boolean {
  if (row?.kind === 'rich') return row.index !== HEADER;
  return row?.kind === 'line' || row?.kind === 'pair';
}

function addressOf(row: Row | undefined): Omit<DiffSpot, 'file'> {
  const line = row && 'loaded' in row ? row.loaded.lines[indexOf(row)] : undefined;
  if (line?.right) return { rightLine: line.right };
  return { leftLine: line?.left ?? undefined, baseLine: line?.base };
}

function spotOf(row: Row): DiffSpot {
  return { file: row.file.depotFile, ...addressOf(row) };
}

/** Each run reaches to its folds, out of sight too, since a taller window has room for more. */
function runsOf(rows: readonly Row[], drawn: readonly Drawn[]): Sight['runs'] {
  const runs: Sight['runs'] = [];
  let end = -1;
  for (const { row, at } of drawn) {
    const file = row.file.depotFile;
    if (row.kind === 'image') runs.push({ file, first: {}, last: {} });
    if (!isCode(row) || at <= end) continue;
    let start = at;
    end = at;
    while (isCode(rows[start - 1])) start--;
    while (isCode(rows[end + 1])) end++;
    runs.push({ file, first: addressOf(rows[start]), last: addressOf(rows[end]) });
  }
  return runs.slice(0, MAX_VIEW_RUNS);
}

function isSelected(row: Row, { file, side, first, last }: LineSelection): boolean {
  if (row.file.depotFile !== file || (row.kind !== 'line' && row.kind !== 'pair')) return false;
  const index = row.kind === 'pair' ? row.pair[side] : row.index;
  const number = row.loaded.lines[index ?? -1]?.[side] ?? 0;
  return first <= number && number <= last;
}

/** The comment that is pointed at or has the focus, or else the one that the address names. */
function commentAt(active: Element | undefined, list: HTMLElement | null): Element | undefined {
  const own = active?.closest('article');
  const inThread = active?.querySelector('section:hover article, section:focus-within article');
  const candidates = [own, inThread, list?.querySelector('article[data-marked]')];
  return candidates.flatMap((one) => one ?? []).find(isInSight);
}

/** Lets the page ask what this diff shows, for its followers. */
export function useSightReader({ list, rows }: Viewer, selection: LineSelection | null): void {
  const activeElements = useActiveElements(list);

  useEffect(() => {
    function read(): Sight {
      const drawn = rowElements(list.current)
        .filter(isInSight)
        .flatMap((element): Drawn[] => {
          const at = Number(element.parentElement?.dataset.index);
          const row = rows[at];
          return row && row.key === element.dataset.row ? [{ row, at, element }] : [];
        });
      const active = activeElements().find(isInSight);
      const comment = commentAt(active, list.current);
      const selected = selection && drawn.findLast(({ row }) => isSelected(row, selection));
      const focus =
        selected ?? drawn.find(({ element }) => element.contains(comment ?? active ?? null));

      const [first] = drawn;
      const box = first?.element.getBoundingClientRect();
      const hidden = box && isCode(first?.row) ? (BAR_PX - box.top) / box.height : 0;
      return {
        top:
          first && window.scrollY > 0
            ? { ...spotOf(first.row), hidden: Math.min(1, Math.max(0, hidden)) }
            : null,
        focus: focus ? spotOf(focus.row) : null,
        runs: runsOf(rows, drawn),
        comment: commentIdOf(comment),
      };
    }
    ownSight().read = read;
    return (): void => {
      ownSight().read = null;
    };
  }, [list, rows, selection, activeElements]);
}
