import { useRef } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { togglePreference } from '../../api/preferences.ts';
import { useKeys } from '../../ui/keyboard/shortcuts.ts';
import { type DiffActions, markRead } from '../state/actions.ts';
import { HEADER, type Place } from '../state/diff-store.ts';
import { isCollapsed } from '../state/folding.ts';
import { type RichView, shownRich } from '../state/rich.ts';
import { changeStops, type Direction, nextStop } from './steps.ts';

interface View {
  files: readonly FileView[];
  actions: DiffActions;
  sideways: boolean;
  wholeFiles: boolean;
  currentPlace(): Place | undefined;
}

/** The keys of the files tab. */
export function useDiffKeys({ files, actions, sideways, wholeFiles, currentPlace }: View): void {
  const { store, reading, startComment } = actions;
  const queue = useRef(Promise.resolve());

  /** A step may wait for a file to load, and the keys pressed meanwhile wait for the step. */
  function queued(act: () => void | Promise<void>): () => void {
    return () => {
      queue.current = queue.current.then(act).catch(reportError);
    };
  }

  function isClosed(file: FileView): boolean {
    return isCollapsed(file, store.view.states.get(file), reading?.isRead(file) ?? false);
  }

  function richOf(file: FileView): RichView | undefined {
    return shownRich(store.view.states.get(file));
  }

  function step(direction: Direction, onlyChanges: boolean): () => void {
    async function stopsIn(file: FileView): Promise<number[]> {
      const { lines = [] } = (isClosed(file) ? undefined : await store.load(file)) ?? {};
      // Loading can show that a file should start collapsed.
      if (isClosed(file)) return [];
      const rich = richOf(file);
      if (rich) return rich.stops(onlyChanges);
      return onlyChanges ? changeStops(lines, sideways) : [HEADER, ...lines.keys()];
    }
    const rankOf = (file: FileView, index: number): number => richOf(file)?.rankOf(index) ?? index;
    return queued(async () => {
      const place = await nextStop(files, currentPlace(), direction, stopsIn, rankOf);
      if (place) store.goTo(place);
    });
  }

  function stepFile(direction: Direction): () => void {
    return queued(async () => {
      const place = await nextStop(files, currentPlace(), direction, () =>
        Promise.resolve([HEADER]),
      );
      if (place) store.goTo(place);
    });
  }

  function here(act: (file: FileView, index: number) => void): () => void {
    return queued(() => {
      const { file = files[0], index = HEADER } = currentPlace() ?? {};
      if (file) act(file, index);
    });
  }

  function readAndAdvance(file: FileView): void {
    if (!markRead(actions, file, true)) return;
    const at = files.indexOf(file);
    const others = [...files.slice(at + 1), ...files.slice(0, at)];
    store.goTo({ file: others.find((other) => !reading?.isRead(other)) ?? file, index: HEADER });
  }

  useKeys({
    nextChange: step(1, true),
    previousChange: step(-1, true),
    nextLine: step(1, false),
    previousLine: step(-1, false),
    nextFile: stepFile(1),
    previousFile: stepFile(-1),
    comment:
      startComment &&
      here((file, index) => {
        store.goTo({ file, index }, false);
        const { lines = [] } = store.view.states.get(file)?.loaded ?? {};
        startComment(file, lines[index], lines[richOf(file)?.firstOf(index) ?? HEADER]);
      }),
    markRead: reading && here(readAndAdvance),
    toggleFile: here((file) => {
      store.setCollapsed(file, !isClosed(file));
      store.goTo({ file, index: HEADER });
    }),
    wholeFile: here((file) =>
      store.setWhole(file, !(store.view.states.get(file)?.whole ?? wholeFiles)),
    ),
    sideways: () => togglePreference('view_diffs_side_by_side'),
    ignoreWhitespace: () => togglePreference('ignore_whitespace'),
  });
}
