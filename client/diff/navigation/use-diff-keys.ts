import { useRef } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { togglePreference } from '../../api/preferences.ts';
import { useKeys } from '../../ui/keyboard/shortcuts.ts';
import { type DiffActions, markRead } from '../state/actions.ts';
import { HEADER, type Place } from '../state/diff-store.ts';
import { isCollapsed } from '../state/folding.ts';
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

  function step(direction: Direction, stopsOf: (lines: DiffLine[]) => number[]): () => void {
    return queued(async () => {
      const place = await nextStop(files, currentPlace(), direction, async (file) => {
        const loaded = isClosed(file) ? undefined : await store.load(file);
        // Loading can show that a file should start collapsed.
        return isClosed(file) ? [] : stopsOf(loaded?.lines ?? []);
      });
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

  const changes = (lines: DiffLine[]): number[] => changeStops(lines, sideways);
  const everyLine = (lines: DiffLine[]): number[] => [HEADER, ...lines.keys()];
  useKeys({
    nextChange: step(1, changes),
    previousChange: step(-1, changes),
    nextLine: step(1, everyLine),
    previousLine: step(-1, everyLine),
    nextFile: stepFile(1),
    previousFile: stepFile(-1),
    comment:
      startComment &&
      here((file, index) => {
        store.goTo({ file, index }, false);
        startComment(file, store.view.states.get(file)?.loaded?.lines[index]);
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
