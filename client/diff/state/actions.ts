import type { ReactNode, RefObject } from 'react';
import type { VirtuosoHandle } from 'react-virtuoso';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Annotation } from './annotations.ts';
import type { DiffStore } from './diff-store.ts';
import type { Row } from './rows.ts';

/** Which files the user has marked as read. */
export interface ReadMarks {
  isRead(file: FileView): boolean;
  /** False if the user must log in first. */
  mark(file: FileView, read: boolean): boolean;
}

export interface AnnotationsProps<Item> {
  items: readonly Item[];
  /** False at the top of a file. */
  onLine: boolean;
  /** Their line was on screen without any, so showing them would push code down. */
  isLate: boolean;
  /** The comment that the URL points at. */
  marked: number | undefined;
}

/** The list as it is drawn, for a part that reads or steers it. */
export interface Viewer {
  files: readonly FileView[];
  store: DiffStore;
  rows: readonly Row[];
  list: RefObject<HTMLElement | null>;
  virtuoso: RefObject<VirtuosoHandle | null>;
}

/** What a page adds to the viewer. Without any slot, the diff is read-only. */
export interface DiffSlots<Item extends Annotation = Annotation> {
  renderAnnotations?(props: AnnotationsProps<Item>): ReactNode;
  /** Beside a file's name in the tree. */
  renderFileBadges?(items: readonly Item[]): ReactNode;
  /** Among the buttons of a file's header. */
  renderFileButtons?(file: FileView): ReactNode;
  /** Mounted once the first screen has been painted. */
  renderCompanion?(viewer: Viewer): ReactNode;
  /** With `first`, it is about the lines from that one to `line`. */
  startComment?(file: FileView, line?: DiffLine, first?: DiffLine): void;
  /** Extends the next unsent comment below a line up to it, or starts one if there is none. */
  extendComment?(file: FileView, line: DiffLine): void;
}

/** What rows can do. */
export interface DiffActions extends DiffSlots {
  store: DiffStore;
  /** Absent where files take no read marks, as in a plain change. */
  reading: ReadMarks | undefined;
  /** The comment that the URL points at. */
  marked: number | undefined;
  /** The change on the right side. Absent in a comparison of branches. */
  change: number | undefined;
  /** Puts a link to a file or line into the URL, and goes there. */
  follow(hash: string): void;
}

/** A file that is read collapses, and opens again once its mark is out of date. */
export function markRead({ store, reading }: DiffActions, file: FileView, read: boolean): boolean {
  const isTaken = reading?.mark(file, read) ?? false;
  if (isTaken) store.setCollapsed(file, undefined);
  return isTaken;
}
