import type { ReactNode, RefObject } from 'react';
import { isName, wordsIn } from '../../../models/rules/repositories/code/names.ts';
import { Card } from './Card.tsx';
import { type Home, Panel } from './Panel.tsx';
import type { Origin, Pages, PanelPage } from './pages.ts';
import { type Locate, usePointed } from './use-pointed.ts';

const MAX_CHOICES = 50;

/** For the keyboard: the page of the one name in a text, or else a choice among its names. */
export function pageForNamesIn(text: string, origin: Origin): PanelPage[] {
  const names = [...new Set(wordsIn(text))].filter(isName).slice(0, MAX_CHOICES);
  const [name] = names;
  if (name === undefined) return [];
  return [
    names.length > 1 ? { ...origin, kind: 'names', names } : { ...origin, kind: 'name', name },
  ];
}

interface Props {
  /** Holds the lines of code. */
  root: RefObject<HTMLElement | null>;
  locate: Locate;
  pages: Pages;
  home?: Home | undefined;
}

/** The card for what is pointed at in some code, and the side panel that it leads to. */
export function Navigation({ root, locate, pages, home }: Props): ReactNode {
  const [pointed, dismiss] = usePointed(root, locate, ({ box: _box, ...chosen }) => {
    if ('name' in chosen) pages.open({ ...chosen, kind: 'name' });
  });

  function open(...opened: PanelPage[]): void {
    dismiss();
    pages.open(...opened);
  }

  return (
    <>
      {pointed && <Card pointed={pointed} onOpen={open} />}
      {(home || pages.stack.length > 0) && <Panel pages={pages} home={home} />}
    </>
  );
}
