import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo } from 'react';
import { Link, useLocation } from 'react-router';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { isTextDiff } from '../../models/rules/repositories/diffs/diff-lines.ts';
import { lazyPart } from '../ui/lazy-part.tsx';
import { AnnotationSlot } from './common/AnnotationSlot.tsx';
import classes from './common/diff.module.css';
import { FileHeader } from './FileHeader.tsx';
import { FoldRow } from './lines/FoldRow.tsx';
import { type LineLook, LineRow, PairRow } from './lines/LineRow.tsx';
import type { DiffActions } from './state/actions.ts';
import { downloadUrl, pageOf } from './state/contents.ts';
import { notesOn, reordersText, usesCodePage } from './state/notes.ts';
import type { Row, RowOf } from './state/rows.ts';

const ImageDiff = lazyPart(async () => (await import('./images/ImageDiff.tsx')).ImageDiff);
const EncodingChoice = lazyPart(async () => (await import('./EncodingChoice.tsx')).EncodingChoice);

const NO_THREADS = new Map();

/** A file must be on screen this long before it is fetched, so fast scrolling skips it. */
const LINGER_MS = 40;

interface Props<Shown> {
  row: Shown;
  actions: DiffActions;
}

function UnloadedRow({ row: { file }, actions: { store } }: Props<RowOf<'unloaded'>>): ReactNode {
  useEffect(() => {
    const timer = setTimeout(() => store.load(file), LINGER_MS);
    return (): void => clearTimeout(timer);
  }, [store, file]);
  return <div className={classes.placeholder} aria-busy />;
}

function FailedRow({ row: { file, failure }, actions }: Props<RowOf<'failed'>>): ReactNode {
  return (
    <p className={classes.note} role="alert">
      {failure.status === 403 ? t('diff.forbidden') : failure.message}
      <Anchor component="button" inherit onClick={() => actions.store.load(file)}>
        {t('common.retry')}
      </Anchor>
    </p>
  );
}

function MovedTo({
  file,
  actions: { change },
}: {
  file: FileView;
  actions: DiffActions;
}): ReactNode {
  const { search } = useLocation();
  return (
    <span>
      {t('diff.movedTo')}{' '}
      <Anchor
        component={Link}
        to={change ? pageOf(file, change) : { search, hash: file.anchor }}
        inherit
      >
        <bdi>{file.path}</bdi>
      </Anchor>
    </span>
  );
}

function NotesRow({ row: { file, loaded, refusal }, actions }: Props<RowOf<'notes'>>): ReactNode {
  const { diff, lines } = loaded;
  const notes = useMemo(() => notesOn(file, diff, lines), [file, diff, lines]);
  const warns = useMemo(() => reordersText(lines), [lines]);
  // The list needs every row to have a height, so this one is also the header's hairline.
  if (notes.length === 0 && !warns && !file.fromPath && !refusal)
    return <div className={classes.hairline} />;

  function download(side: 'left' | 'right'): ReactNode {
    const [entry, content] = [file[side], diff[side]];
    if (!entry || !content) return null;
    return (
      <Anchor href={downloadUrl(actions.store.depot, file, entry)} inherit>
        {t(`diff.download.${side}`, { size: content.size })}
      </Anchor>
    );
  }

  return (
    <p className={classes.note}>
      {warns && (
        <strong>
          <TriangleAlert /> {t('diff.notes.bidi')}
        </strong>
      )}
      {file.fromPath && <MovedTo file={file} actions={actions} />}
      {[...notes, refusal].join(' ').trim()}
      {usesCodePage(diff) && (
        <EncodingChoice depot={actions.store.depot} of={[diff.right, diff.left]} />
      )}
      {!isTextDiff(diff) && download('left')}
      {!isTextDiff(diff) && download('right')}
    </p>
  );
}

export const RowView = memo(function RowView(props: Props<Row> & { look: LineLook }): ReactNode {
  const { row, actions, look } = props;
  if ('draw' in row) {
    return row.draw(actions, (index) => (
      <LineRow {...props} row={{ ...row, kind: 'line', index, byLine: NO_THREADS }} />
    ));
  }
  switch (row.kind) {
    case 'header':
      return <FileHeader file={row.file} actions={actions} />;
    case 'folded':
      return (
        <p className={classes.note}>
          {t(`diff.folded.${row.reason}`)}
          <Anchor
            component="button"
            inherit
            onClick={() => actions.store.setCollapsed(row.file, false)}
          >
            {t('diff.showFolded')}
          </Anchor>
        </p>
      );
    case 'unloaded':
      return <UnloadedRow row={row} actions={actions} />;
    case 'failed':
      return <FailedRow row={row} actions={actions} />;
    case 'notes':
      return <NotesRow row={row} actions={actions} />;
    case 'image':
      return (
        <div className={classes.picture}>
          <ImageDiff depot={actions.store.depot} file={row.file} diff={row.loaded.diff} />
        </div>
      );
    case 'annotations':
      return <AnnotationSlot items={row.annotations} onLine={false} actions={actions} />;
    case 'fold':
      return <FoldRow row={row} actions={actions} />;
    case 'line':
      return <LineRow row={row} actions={actions} look={look} />;
    case 'pair':
      return <PairRow row={row} actions={actions} look={look} />;
  }
});
