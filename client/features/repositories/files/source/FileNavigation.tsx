import type { ReactNode, RefObject } from 'react';
import type { Place } from '../../../../../models/contracts/repositories/files.ts';
import { codeAround } from '../../../../diff/lines/use-code-selection.ts';
import { Navigation, pageForNamesIn } from '../../../../diff/symbols/Navigation.tsx';
import { usePages } from '../../../../diff/symbols/pages.ts';
import { nameUnder, type Point } from '../../../../diff/symbols/pointing.ts';
import type { Pointed } from '../../../../diff/symbols/use-pointed.ts';
import { useKeys } from '../../../../ui/keyboard/shortcuts.ts';

interface Props {
  root: RefObject<HTMLElement | null>;
  place: Place;
  /** The line that was found or linked to, whose names the keyboard offers. */
  current: string | undefined;
}

export function FileNavigation({
  root,
  place: { depot, commit, path },
  current,
}: Props): ReactNode {
  const pages = usePages();
  const origin = { depot, rev: commit, path };
  useKeys({
    findName: () =>
      pages.open(...pageForNamesIn(document.getSelection()?.toString() || (current ?? ''), origin)),
  });

  function locate(target: Element, point: Point): Pointed | null {
    const code = codeAround(target);
    const found = code && nameUnder(code, point);
    return found && { ...origin, ...found };
  }
  return <Navigation root={root} locate={locate} pages={pages} />;
}
