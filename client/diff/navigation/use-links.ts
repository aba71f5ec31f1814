import { useCallback, useEffect, useMemo, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { findLine, type LineAddress } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { DiffActions } from '../state/actions.ts';
import { type AnnotationsByFile, holdsComment } from '../state/annotations.ts';
import { type DiffStore, HEADER } from '../state/diff-store.ts';
import { type Link, parseLink } from './links.ts';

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

/** Takes the reader to the file, line or comment that the address names. */
export function useLinks(
  files: readonly FileView[],
  store: DiffStore,
  annotations: AnnotationsByFile,
  /** Whether it is known by now where every comment stands. */
  isPlaced: boolean,
): Pick<DiffActions, 'marked' | 'follow'> {
  const { hash, key, search } = useLocation();
  const navigate = useNavigate();
  const link = useMemo(() => parseLink(hash), [hash]);
  const { file, leftLine, rightLine } = targetOf(link, files, annotations);
  const reached = useRef('');

  useEffect(() => {
    // Once for each visit: a diff that is loaded afresh must not pull the reader back.
    const visit = [key, hash, file?.path, leftLine, rightLine].join();
    if (!file || reached.current === visit) return undefined;
    store.open(file);
    if (!leftLine && !rightLine) {
      reached.current = visit;
      store.goTo({ file, index: HEADER });
      return undefined;
    }
    let wanted = true;
    void store.load(file).then((loaded) => {
      if (!wanted) return;
      reached.current = visit;
      store.goTo({ file, index: findLine(loaded?.lines ?? [], { leftLine, rightLine }) });
    });
    return (): void => {
      wanted = false;
    };
  }, [key, hash, store, file, leftLine, rightLine]);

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
