import type { ReactNode } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine, Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { isMessageFile } from '../../../models/rules/repositories/diffs/message-file.ts';
import { useCodeScope } from '../../ui/code-search.ts';
import { useKeys } from '../../ui/keyboard/shortcuts.ts';
import { codeAround, sideOf } from '../lines/use-code-selection.ts';
import type { Viewer } from '../state/actions.ts';
import { Navigation, pageForNamesIn } from './Navigation.tsx';
import type { Home } from './Panel.tsx';
import type { Origin, Pages } from './pages.ts';
import { nameUnder, type Point } from './pointing.ts';
import type { Pointed } from './use-pointed.ts';

/** The commits that a diff compares. `base` is the left side of a file that is `againstBase`. */
export interface Sides {
  left: string | null;
  right: string;
  base?: string | null;
}

interface Props {
  viewer: Viewer;
  sides: Sides;
  pages: Pages;
  home?: Home | undefined;
}

interface Spot {
  file: FileView;
  line: DiffLine | undefined;
  side: Side;
}

/** The number of a line that the pointer is on, as `useLineGutters` divides them. */
function numberUnder(code: HTMLElement, { clientX }: Point): { side: Side; box: DOMRect } | null {
  const gutters = (code.dataset.gutters?.split(' ') ?? []) as Side[];
  const { left, top, height } = code.getBoundingClientRect();
  const width =
    ((code.firstElementChild?.getBoundingClientRect().left ?? left) - left) / gutters.length;
  const index = Math.floor((clientX - left) / width);
  const side = gutters[index];
  return side ? { side, box: new DOMRect(left + index * width, top, width, height) } : null;
}

/** Definitions, references and blame, for both sides of a diff. */
export function DiffNavigation({
  viewer: { files, store, list },
  sides,
  pages,
  home,
}: Props): ReactNode {
  useCodeScope(store.depot, sides.right);
  const linesOf = (file: FileView): DiffLine[] => store.view.states.get(file)?.loaded?.lines ?? [];

  function originOf({ file, side }: Spot): Origin | null {
    const left = file.againstBase ? sides.base : sides.left;
    const rev = side === 'right' ? sides.right : left;
    const path = side === 'left' ? (file.fromPath ?? file.path) : file.path;
    return rev && file[side] && !isMessageFile(file) ? { depot: store.depot, rev, path } : null;
  }

  function spotOf(code: HTMLElement | null): Spot | null {
    const path = code?.closest<HTMLElement>('[data-file]')?.dataset.file;
    const file = files.find((one) => one.path === path);
    if (!code || !file) return null;
    return { file, line: linesOf(file)[Number(code.dataset.index)], side: sideOf(code) };
  }

  function locate(target: Element, point: Point): Pointed | null {
    const code = codeAround(target);
    const spot = spotOf(code);
    if (!code || !spot) return null;
    const number = numberUnder(code, point);
    const origin = originOf({ ...spot, side: number?.side ?? spot.side });
    const line = number && spot.line?.[number.side];
    const found = number ? line && { line, box: number.box } : nameUnder(code, point);
    return origin && found ? { ...origin, ...found } : null;
  }

  /** Where text is selected, or else the keyboard's cursor, or else the first line in sight. */
  function currentSpot(): Spot | null {
    const selection = document.getSelection();
    const selected = selection?.isCollapsed
      ? null
      : spotOf(codeAround(selection?.anchorNode ?? null));
    const { cursor } = store.view;
    if (selected) return selected;
    if (cursor) {
      const line = linesOf(cursor.file)[cursor.index];
      const isRight = line ? line.right !== null : cursor.file.right !== null;
      return { file: cursor.file, line, side: isRight ? 'right' : 'left' };
    }
    const drawn = [...(list.current?.querySelectorAll<HTMLElement>('code[data-sides]') ?? [])];
    return spotOf(drawn.find((code) => code.getBoundingClientRect().top > 0) ?? null);
  }

  useKeys({
    findName(): void {
      const spot = currentSpot();
      const origin = spot && originOf(spot);
      const text = document.getSelection()?.toString() || spot?.line?.text;
      if (origin) pages.open(...pageForNamesIn(text ?? '', origin));
    },
    blame(): void {
      const spot = currentSpot();
      const origin = spot && originOf(spot);
      if (origin)
        pages.open({ ...origin, kind: 'file', line: spot.line?.[spot.side] ?? 1, hasBlame: true });
    },
  });

  return <Navigation root={list} locate={locate} pages={pages} home={home} />;
}
