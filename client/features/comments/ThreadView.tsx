import { t } from 'i18next';
import { Archive, ChevronDown, ChevronRight, Reply } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSnapshot } from 'valtio';
import { proxyMap } from 'valtio/utils';
import type { Comment } from '../../../models/contracts/comments.ts';
import { isArchived } from '../../../models/rules/comments.ts';
import { truncate } from '../../../models/rules/descriptions.ts';
import type { Thread } from '../../../models/rules/threads.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import { openDraft, type Slot, useDraftSlots } from '../../sync/drafts.ts';
import { Composer } from './Composer.tsx';
import classes from './comments.module.css';
import { StoredComment } from './StoredComment.tsx';
import { commentsIn, holds, targetOf } from './tab-rows.ts';

/** A longer thread shows its start and its latest replies, and this many more on each click. */
const REPLIES_AT_ONCE = 20;
const FOLDED_LENGTH = 120;

// By thread. They are kept here, since virtual rows unmount.
const unfolded = proxyMap<number, boolean>();
const revealed = proxyMap<number, number>();

const TINTS: Record<string, string> = { '+': 'add', '-': 'delete' };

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

function ReplyBox({ to }: { to: Comment }): ReactNode {
  const user = useUser()?.id;
  const slot = useDraftSlots(to.topic).find(({ context }) => context.comment === to.id);
  if (slot) return <Composer slot={slot} />;
  if (isArchived(to)) return null;

  const start = (): void =>
    user ? openDraft({ user, topic: to.topic, context: { comment: to.id } }) : askToLogIn();
  return (
    <button type="button" className={classes.reply} onClick={start}>
      <Reply /> {t(user ? 'comments.reply' : 'comments.logIn')}
    </button>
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
  /** The comment that the address points at. */
  marked?: number;
  /** An archived thread is one line until it is clicked, unless this is set. */
  neverFolds?: boolean;
}

function Comments({ thread: { root, replies }, marked }: Props): ReactNode {
  const drafts = useDraftSlots(root.topic);
  const editOf = (id: number): Slot | undefined => drafts.find(({ edit }) => edit === id);
  const shownCount = useSnapshot(revealed).get(root.id) ?? REPLIES_AT_ONCE;
  // Counted from the replies there were at first, so that a new one hides none that is being read.
  const [knownCount] = useState(replies.length);
  const firstShown = Math.min(knownCount, replies.length) - shownCount;
  const shown = replies.filter(
    ({ id }, index) => index >= firstShown || id === marked || editOf(id),
  );
  const hiddenCount = replies.length - shown.length;

  const show = (comment: Comment): ReactNode => (
    <StoredComment
      key={comment.id}
      comment={comment}
      archivable={comment === root || (isArchived(comment) && !isArchived(root))}
      marked={comment.id === marked}
      editSlot={editOf(comment.id)}
    />
  );
  return (
    <>
      {show(root)}
      {hiddenCount > 0 && (
        <button
          type="button"
          className={classes.earlier}
          onClick={() => revealed.set(root.id, shownCount + REPLIES_AT_ONCE)}
        >
          {t('comments.earlierReplies', { count: Math.min(hiddenCount, REPLIES_AT_ONCE) })}
        </button>
      )}
      {shown.map(show)}
      <ReplyBox to={root} />
    </>
  );
}

export function ThreadView({ thread, heading, marked, neverFolds }: Props): ReactNode {
  const { root } = thread;
  const isInUse = holds(thread, useDraftSlots(root.topic).map(targetOf));
  const isUnfolded = useSnapshot(unfolded).get(root.id) ?? holds(thread, [marked]);
  const folds = isArchived(root) && !neverFolds && !isInUse;
  const isOpen = !folds || isUnfolded;
  return (
    <Card heading={isOpen && heading}>
      {isOpen && heading && root.context.content && <Excerpt lines={root.context.content} />}
      {folds && (
        <button
          type="button"
          className={classes.fold}
          aria-expanded={isOpen}
          onClick={() => unfolded.set(root.id, !isOpen)}
        >
          <Archive />
          {t('comments.archivedCount', { count: commentsIn(thread).length })}
          <span dir="auto">{!isOpen && truncate(root.body, FOLDED_LENGTH)}</span>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
        </button>
      )}
      {isOpen && <Comments thread={thread} marked={marked} />}
    </Card>
  );
}
