import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { isResolved } from '../../../../models/rules/comments/threads.ts';
import { usePreferences } from '../../../api/preferences.ts';
import classes from '../../../diff/common/diff.module.css';
import type { AnnotationsProps } from '../../../diff/state/actions.ts';
import { type Annotation, holdsComment } from '../../../diff/state/annotations.ts';
import { keyOf } from '../../../sync/composers.ts';
import { Composer } from '../composer/Composer.tsx';
import { SavedDraftView } from '../drafts/SavedDraftView.tsx';
import { Card, ThreadView } from '../threads/ThreadView.tsx';
import { SHORT_COMMIT } from './in-commit.ts';
import type { PlacedComment } from './placement.ts';

/** For what was written on a line that is not on screen. */
function headingOf(
  { outdated }: PlacedComment,
  line: number,
  { version = 1, message }: Pick<CommentContext, 'version' | 'message'>,
): ReactNode {
  const commit = message?.commit?.slice(0, SHORT_COMMIT);
  return (
    <>
      <strong>{t(outdated ? 'comments.outdated' : 'comments.onBase')}</strong>
      {commit
        ? t('comments.writtenOnCommit', { line, commit })
        : t('comments.writtenOn', { line, version })}
    </>
  );
}

function show(annotation: PlacedComment, onLine: boolean, marked?: number): ReactNode {
  if ('composer' in annotation) {
    const { context } = annotation.composer;
    const { leftLine, rightLine = leftLine } = context;
    const heading = !onLine && rightLine && headingOf(annotation, rightLine, context);
    return (
      <Card key={keyOf(annotation.composer)} heading={heading}>
        <Composer slot={annotation.composer} />
      </Card>
    );
  }
  const { range } = annotation;
  const { context } = 'saved' in annotation ? annotation.saved : annotation.thread.root;
  const heading = !onLine && context.line && headingOf(annotation, context.line, context);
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

/** The threads, drafts and composers of a line or a file. Hidden threads leave a marker. */
export function LineComments({
  items,
  onLine,
  marked,
}: AnnotationsProps<PlacedComment>): ReactNode {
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

/** How many threads of a file are unresolved. */
export function ThreadBadge({ items }: { items: readonly Annotation[] }): ReactNode {
  const count = items.filter(({ thread }) => thread && !isResolved(thread)).length;
  if (count === 0) return null;
  return (
    <small>
      <MessageSquare aria-label={t('comments.title')} /> {count}
    </small>
  );
}
