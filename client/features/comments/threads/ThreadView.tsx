import { t } from 'i18next';
import { Archive, ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { proxyMap } from 'valtio/utils';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { defineStore } from '../../../api/stores.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from '../common/comments.module.css';
import { commentsIn, holds, targetOf } from '../common/threads.ts';
import { ThreadComments } from './ThreadComments.tsx';

const FOLDED_LENGTH = 120;

/** By thread. It is kept here, since virtual rows unmount. */
const unfolded = defineStore(() => proxyMap<number, boolean>());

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
}: {
  heading?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={classes.card}>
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
  /** An archived thread is one line until it is clicked, unless this is set. */
  neverFolds?: boolean;
  /** Its lines in the version on screen, where that is known. */
  range?: LineRange;
}

export function ThreadView({ thread, heading, marked, neverFolds, range }: Props): ReactNode {
  const { root } = thread;
  const writing = [...useComposerSlots(root.topic), ...useSavedDrafts(root.topic)];
  const isInUse = holds(thread, writing.map(targetOf));
  const isUnfolded = useSnapshot(unfolded()).get(root.id) ?? holds(thread, [marked]);
  const folds = isArchived(root) && !neverFolds && !isInUse;
  const isOpen = !folds || isUnfolded;
  const excerpt = excerptOf(root.context);
  return (
    <Card heading={isOpen && heading}>
      {isOpen && heading && excerpt && <Excerpt lines={excerpt} />}
      {folds && (
        <button
          type="button"
          className={classes.fold}
          aria-expanded={isOpen}
          onClick={() => unfolded().set(root.id, !isOpen)}
        >
          <Archive />
          {t('comments.archivedCount', { count: commentsIn(thread).length })}
          <span dir="auto">{!isOpen && truncate(root.body, FOLDED_LENGTH)}</span>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
        </button>
      )}
      {isOpen && <ThreadComments thread={thread} marked={marked} range={range} />}
    </Card>
  );
}
