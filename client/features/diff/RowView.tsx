import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { memo, type ReactNode, useEffect } from 'react';
import { baseName } from '../../../models/rules/depot-path.ts';
import { isTextDiff } from '../../../models/rules/diff-lines.ts';
import { urlOf } from '../../api/call.ts';
import { LoadingState } from '../../ui/States.tsx';
import { Annotations } from './Annotations.tsx';
import type { DiffActions } from './actions.ts';
import classes from './diff.module.css';
import { FileHeader } from './FileHeader.tsx';
import { FoldRow } from './FoldRow.tsx';
import { LineRow } from './LineRow.tsx';
import { notesOn } from './notes.ts';
import type { Row, RowOf } from './rows.ts';

/** A file that only flies past is not fetched. */
const LINGER_MS = 40;
const LINE_PX = 20;
const MAX_PLACEHOLDER_LINES = 60;
const USUAL_CONTEXT_LINES = 8;

interface Props<Shown> {
  row: Shown;
  actions: DiffActions;
}

function UnloadedRow({
  row: { file, failure },
  actions: { store },
}: Props<RowOf<'unloaded'>>): ReactNode {
  useEffect(() => {
    if (failure) return undefined;
    const timer = setTimeout(() => store.load(file), LINGER_MS);
    return (): void => clearTimeout(timer);
  }, [store, file, failure]);

  if (failure) {
    return (
      <p className={classes.note} role="alert">
        {failure.status === 403 ? t('diff.forbidden') : failure.message}
        <Anchor component="button" inherit onClick={() => store.load(file)}>
          {t('common.retry')}
        </Anchor>
      </p>
    );
  }
  const lines = Math.min(file.added + file.removed + USUAL_CONTEXT_LINES, MAX_PLACEHOLDER_LINES);
  return (
    <div className={classes.placeholder} style={{ height: lines * LINE_PX }}>
      <LoadingState />
    </div>
  );
}

function NotesRow({ row: { file, loaded }, actions }: Props<RowOf<'notes'>>): ReactNode {
  const { diff, lines } = loaded;
  const notes = notesOn(file, diff, lines);
  // The list needs every row to have a height, so this one is also the header's hairline.
  if (notes.length === 0) return <div className={classes.hairline} />;

  function download(side: 'left' | 'right'): ReactNode {
    const [entry, content] = [file[side], diff[side]];
    if (!entry || !content) return null;
    const params = { name: actions.store.depot, id: entry.id };
    const href = urlOf('GET /depots/:name/contents/:id', {
      params,
      query: { filename: baseName(file.path) },
    });
    return (
      <Anchor href={href} inherit>
        {t(`diff.download.${side}`, { size: content.size })}
      </Anchor>
    );
  }

  return (
    <p className={classes.note}>
      {notes.join(' ')}
      {!isTextDiff(diff) && download('left')}
      {!isTextDiff(diff) && download('right')}
    </p>
  );
}

export const RowView = memo(function RowView({ row, actions }: Props<Row>): ReactNode {
  switch (row.kind) {
    case 'header':
      return <FileHeader file={row.file} actions={actions} />;
    case 'large':
      return (
        <p className={classes.note}>
          {t('diff.large')}
          <Anchor
            component="button"
            inherit
            onClick={() => actions.store.setCollapsed(row.file, false)}
          >
            {t('diff.showLarge')}
          </Anchor>
        </p>
      );
    case 'unloaded':
      return <UnloadedRow row={row} actions={actions} />;
    case 'notes':
      return <NotesRow row={row} actions={actions} />;
    case 'annotations':
      return <Annotations items={row.annotations} onLine={false} />;
    case 'fold':
      return <FoldRow row={row} actions={actions} />;
    case 'line':
      return <LineRow row={row} actions={actions} />;
  }
});
