import { t } from 'i18next';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { TextContent } from '../../../../models/contracts/repositories/diffs.ts';
import { editsBetween } from '../../../../models/rules/editing/edited-text.ts';
import {
  type DiffLine,
  diffLines,
  foldedRanges,
  splitLines,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { LoadingState } from '../../../ui/States.tsx';
import { useSettledText, useStoredText } from '../editor/use-texts.ts';
import { documentsAddress } from '../session/documents-address.ts';
import classes from './on-review.module.css';

const MAX_LINES = 500;
const SIGNS = { context: ' ', add: '+', delete: '−' };

/** An edit's document, read without joining it. Null until it is in. */
function useWatched(id: string): Y.Doc | null {
  const [synced, setSynced] = useState<Y.Doc | null>(null);
  useEffect(() => {
    const doc = new Y.Doc();
    const provider = new WebsocketProvider(documentsAddress(), id, doc, {
      disableBc: true,
      params: { watch: '' },
    });
    provider.awareness.setLocalState(null);
    provider.once('sync', () => setSynced(doc));
    return (): void => {
      provider.destroy();
      doc.destroy();
    };
  }, [id]);
  return synced;
}

function asContent(text: string): TextContent {
  return { format: 'text', size: text.length, encoding: 'UTF-8', bom: false, text };
}

/** The changed lines with their context. One that follows a gap says so. */
function linesToShow(before: string, after: string): (DiffLine & { followsGap: boolean })[] {
  const edits = editsBetween(splitLines(before), splitLines(after)).filter(
    (edit) => edit.before.end > edit.before.start || edit.after.end > edit.after.start,
  );
  if (edits.length === 0) return [];
  const lines = diffLines({ left: asContent(before), right: asContent(after), edits });
  let start = 0;
  return [
    ...foldedRanges(lines, new Set(), []),
    { start: lines.length, end: lines.length },
  ].flatMap((fold) => {
    const run = lines.slice(start, fold.start);
    start = fold.end;
    return run.map((line, index) => ({ ...line, followsGap: index === 0 }));
  });
}

function FileChanges({
  depot,
  file,
  doc,
}: {
  depot: string;
  file: EditedFile;
  doc: Y.Doc;
}): ReactNode {
  const { key, path, original, deleted } = file;
  const before = useStoredText(depot, original?.content);
  const typed = useSettledText(doc.getText(key));
  const after = deleted ? '' : typed;
  const lines = useMemo(
    () => (before === null || after === null ? null : linesToShow(before, after)),
    [before, after],
  );
  return (
    <div>
      <div className={classes.file}>
        <bdi>{path}</bdi>
        {original && original.path !== path && (
          <span>{t('editor.files.renamedFrom', { path: original.path })}</span>
        )}
        {deleted && <span>{t('editor.files.isDeleted')}</span>}
        {lines?.length === 0 && <span>{t('editor.onReview.unchanged')}</span>}
      </div>
      {lines?.slice(0, MAX_LINES).map(({ kind, left, right, text, followsGap }) => (
        <div
          key={`${left} ${right}`}
          className={classes.code}
          data-kind={kind}
          data-gap={followsGap || undefined}
        >
          <span>{right ?? left}</span>
          <span>{SIGNS[kind]}</span>
          <code>{text}</code>
        </div>
      ))}
      {lines && lines.length > MAX_LINES && (
        <p className={classes.more}>{t('editor.onReview.more')}</p>
      )}
    </div>
  );
}

/** What an edit has changed so far, as it is typed. */
export function UnsavedChanges({ edit }: { edit: SharedEdit }): ReactNode {
  const doc = useWatched(edit.id);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className={classes.changes} aria-label={t('editor.onReview.changes')} tabIndex={0}>
      {doc ? (
        edit.files.map((file) => (
          <FileChanges key={file.key} depot={edit.depot} file={file} doc={doc} />
        ))
      ) : (
        <LoadingState />
      )}
    </section>
  );
}
