import { t } from 'i18next';
import type { ReactNode } from 'react';
import { keyOf } from '../../sync/drafts.ts';
import { Composer } from '../comments/Composer.tsx';
import { Card, ThreadView } from '../comments/ThreadView.tsx';
import classes from './diff.module.css';
import type { Annotation } from './placement.ts';

function show(annotation: Annotation, onLine: boolean): ReactNode {
  if ('draft' in annotation) {
    return (
      <Card key={keyOf(annotation.draft)}>
        <Composer slot={annotation.draft} />
      </Card>
    );
  }
  const { thread, outdated } = annotation;
  const { line, version = 1 } = thread.root.context;
  const heading = !onLine && line && (
    <>
      <strong>{t(outdated ? 'comments.outdated' : 'comments.onBase')}</strong>
      {t('comments.writtenOn', { line, version })}
    </>
  );
  return <ThreadView key={thread.root.id} thread={thread} heading={heading} />;
}

/** The threads and drafts of a line or, at its top, of a file. */
export function Annotations({
  items,
  onLine,
}: {
  items: readonly Annotation[];
  onLine: boolean;
}): ReactNode {
  return <div className={classes.annotations}>{items.map((item) => show(item, onLine))}</div>;
}
