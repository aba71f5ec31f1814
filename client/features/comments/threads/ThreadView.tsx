import { t } from 'i18next';
import { ChevronRight, CircleCheck, CircleDot } from 'lucide-react';
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { isResolved, type Thread } from '../../../../models/rules/comments/threads.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from '../common/comments.module.css';
import { commentsIn, holds, targetOf } from '../common/threads.ts';
import { ThreadComments } from './ThreadComments.tsx';
import { useThreadFold } from './use-thread-fold.ts';

const FOLDED_LENGTH = 120;

const TINTS: Record<string, string> = { '+': 'add', '-': 'delete' };

function excerptOf({ startLine, lines, content }: CommentContext): string[] | undefined {
  return startLine && lines ? lines.map((line) => ` ${line}`) : content;
}

/** The code that a comment was written about, as it was then. */
function Excerpt({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <pre className={classes.excerpt}>
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an excerpt never changes
        <span key={index} data-kind={TINTS[line.charAt(0)]}>
          {line.charAt(0)} {line.slice(1)}
        </span>
      ))}
    </pre>
  );
}

export function Card({
  heading,
  children,
  ...rest
}: { heading?: ReactNode } & ComponentProps<'section'>): ReactNode {
  return (
    <section className={classes.card} {...rest}>
      {heading && <div className={classes.heading}>{heading}</div>}
      {children}
    </section>
  );
}

interface Props {
  thread: Thread;
  /** Says where the thread belongs, when it is shown away from its line. Its code follows. */
  heading?: ReactNode;
  /** The comment that the URL points at. */
  marked?: number;
  /** A resolved thread is one line until it is clicked, unless this is set. */
  neverFolds?: boolean;
  /** Its lines in the version on screen, where that is known. */
  range?: LineRange;
}

function FoldedThread({ thread, onOpen }: { thread: Thread; onOpen(): void }): ReactNode {
  const resolved = isResolved(thread);
  return (
    <button type="button" className={classes.fold} aria-expanded={false} onClick={onOpen}>
      {resolved ? <CircleCheck color="var(--good)" /> : <CircleDot color="var(--info)" />}
      {t(resolved ? 'threads.resolved' : 'threads.reopened')}
      <span dir="auto">{truncate(thread.root.body, FOLDED_LENGTH)}</span>
      <small>{t('comments.count', { count: commentsIn(thread).length })}</small>
      <ChevronRight />
    </button>
  );
}

export function ThreadView({ thread, heading, marked, neverFolds, range }: Props): ReactNode {
  const { root } = thread;
  const writing = [...useComposerSlots(root.topic), ...useSavedDrafts(root.topic)];
  const isInUse = holds(thread, writing.map(targetOf));
  const folds = !neverFolds && !isInUse;
  const [wantsFold, setFolded] = useThreadFold(thread, !folds || holds(thread, [marked]));
  const isFolded = folds && wantsFold;
  const excerpt = excerptOf(root.context);

  // Folding and unfolding remove the button that was pressed, so the focus moves to its counterpart.
  const card = useRef<HTMLElement>(null);
  const hadFocus = useRef(false);
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body) {
      const toggle = card.current?.querySelector<HTMLElement>(
        isFolded ? 'button' : '[data-resolves]',
      );
      toggle?.focus({ preventScroll: true });
    }
    hadFocus.current = false;
  }, [isFolded]);

  return (
    <Card
      ref={card}
      heading={!isFolded && heading}
      onFocus={() => {
        hadFocus.current = true;
      }}
    >
      {!isFolded && heading && excerpt && <Excerpt lines={excerpt} />}
      {isFolded ? (
        <FoldedThread thread={thread} onOpen={() => setFolded(false)} />
      ) : (
        <ThreadComments
          thread={thread}
          marked={marked}
          range={range}
          onFold={folds ? () => setFolded(true) : undefined}
        />
      )}
    </Card>
  );
}
