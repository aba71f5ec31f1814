import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePreferences } from '../../../api/preferences.ts';
import classes from '../../../diff/common/diff.module.css';
import { keyOf } from '../../../sync/drafts.ts';
import { Findings } from '../../automation/findings/Findings.tsx';
import { Composer } from '../composer/Composer.tsx';
import { SavedDraftView } from '../drafts/SavedDraftView.tsx';
import { Card, ThreadView } from '../threads/ThreadView.tsx';
import { type Annotation, holdsComment, type Remark, remarksIn } from './placement.ts';

/** For what was written on a line that is not on screen. */
function headingOf({ outdated }: Remark, line: number, version = 1): ReactNode {
  return (
    <>
      <strong>{t(outdated ? 'comments.outdated' : 'comments.onBase')}</strong>
      {t('comments.writtenOn', { line, version })}
    </>
  );
}

function show(annotation: Remark, onLine: boolean, marked?: number): ReactNode {
  if ('draft' in annotation) {
    const { leftLine, rightLine = leftLine, version } = annotation.draft.context;
    const heading = !onLine && rightLine && headingOf(annotation, rightLine, version);
    return (
      <Card key={keyOf(annotation.draft)} heading={heading}>
        <Composer slot={annotation.draft} />
      </Card>
    );
  }
  const { range } = annotation;
  const { line, version } = ('saved' in annotation ? annotation.saved : annotation.thread.root)
    .context;
  const heading = !onLine && line && headingOf(annotation, line, version);
  if ('saved' in annotation) {
    return (
      <Card key={annotation.saved.id} heading={heading}>
        <SavedDraftView saved={annotation.saved} range={range} />
      </Card>
    );
  }
  const { thread } = annotation;
  return (
    <ThreadView
      key={thread.root.id}
      thread={thread}
      heading={heading}
      marked={marked}
      range={range}
    />
  );
}

interface Props<Items> {
  items: Items;
  onLine: boolean;
  marked: number | undefined;
}

/** Hidden threads leave a marker. */
function Remarks({ items, onLine, marked }: Props<readonly Remark[]>): ReactNode {
  const { show_comments_in_files } = usePreferences();
  const [wasOpened, setWasOpened] = useState(false);
  const isNeeded = items.some((item) => !('thread' in item) || holdsComment(item, marked));
  // What was just written here stays in sight once it is posted.
  if (isNeeded && !show_comments_in_files && !wasOpened) setWasOpened(true);

  if (show_comments_in_files || wasOpened) {
    return (
      <div className={classes.annotations}>{items.map((item) => show(item, onLine, marked))}</div>
    );
  }
  return (
    <div className={classes.marker} data-on-line={onLine || undefined}>
      <button
        type="button"
        aria-label={t('diff.showThreads', { count: items.length })}
        onClick={() => setWasOpened(true)}
      >
        <MessageSquare /> {items.length}
      </button>
    </div>
  );
}

/** The findings, threads and drafts of a line or, at its top, of a file. */
export function Annotations({
  items,
  onLine,
  marked,
}: Props<readonly Annotation[] | undefined>): ReactNode {
  const remarks = remarksIn(items);
  return (
    <div>
      <Findings items={items} onLine={onLine} />
      {remarks.length > 0 && <Remarks items={remarks} onLine={onLine} marked={marked} />}
    </div>
  );
}
