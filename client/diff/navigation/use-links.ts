import { useCallback, useEffect, useMemo, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import {
  type DiffLine,
  findLine,
  type LineAddress,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { DiffActions } from '../state/actions.ts';
import { type AnnotationsByFile, holdsComment } from '../state/annotations.ts';
import { type DiffStore, HEADER } from '../state/diff-store.ts';
import { type Link, parseLink } from './links.ts';

const NO_LINES: DiffLine[] = [];

/** A comment is looked for in every file, since its own may have been renamed. */
function targetOf(
  link: Link | null,
  files: readonly FileView[],
  annotations: AnnotationsByFile,
): LineAddress & { file?: FileView } {
  if (!link) return {};
  for (const [file, items] of link.comment ? annotations : []) {
    const found = items.find((item) => holdsComment(item, link.comment));
    if (found) return { ...found.address, file };
  }
  if (link.comment) return {};
  return { ...link, file: files.find(({ anchor }) => anchor === link.anchor) };
}

/** Takes the reader to the file, line or comment that the URL names. */
export function useLinks(
  files: readonly FileView[],
  store: DiffStore,
  annotations: AnnotationsByFile,
  /** Whether the position of every comment has loaded. */
  isPlaced: boolean,
): Pick<DiffActions, 'marked' | 'follow'> {
  const { hash, key, search } = useLocation();
  const navigate = useNavigate();
  const link = useMemo(() => parseLink(hash), [hash]);
  const { file, leftLine, rightLine } = targetOf(link, files, annotations);
  const reached = useRef('');

  const { states } = useSnapshot(store.view);
  const state = file && states.get(file);
  const lines = state?.failure ? NO_LINES : state?.loaded?.lines;

  useEffect(() => {
    // Once for each visit: a diff that is loaded again must not pull the reader back.
    const visit = [key, hash, file?.path, leftLine, rightLine].join();
    if (!file || reached.current === visit) return;
    store.open(file);
    const isOnLine = Boolean(leftLine || rightLine);
    if (isOnLine && !lines) {
      void store.load(file);
      return;
    }
    reached.current = visit;
    store.goTo({ file, index: isOnLine ? findLine(lines ?? [], { leftLine, rightLine }) : HEADER });
  }, [key, hash, store, file, lines, leftLine, rightLine]);

  const follow = useCallback(
    (to: string) =>
      void navigate({ search, hash: to }, { replace: true, preventScrollReset: true }),
    [navigate, search],
  );
  // A comment that has no place in this diff, such as one on a file that is gone, is on its tab.
  const unplaced = isPlaced && !file ? link?.comment : undefined;
  useEffect(() => {
    if (unplaced && !reached.current.startsWith(`${key},`)) follow(`#comments,c${unplaced}`);
  }, [unplaced, key, follow]);

  return { marked: link?.comment, follow };
}
