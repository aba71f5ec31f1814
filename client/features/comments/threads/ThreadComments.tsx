import { t } from 'i18next';
import { type CSSProperties, type ReactNode, useState } from 'react';
import { useSnapshot } from 'valtio';
import { proxyMap } from 'valtio/utils';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { nestedReplies, type Thread } from '../../../../models/rules/comments/threads.ts';
import { defineStore, pageData } from '../../../api/stores.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { useComposerSlots } from '../../../sync/composers.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from '../common/comments.module.css';
import { targetOf } from '../common/threads.ts';
import { Composer } from '../composer/Composer.tsx';
import { SavedDraftView } from '../drafts/SavedDraftView.tsx';
import { StoredComment } from './StoredComment.tsx';
import { ThreadFooter } from './ThreadFooter.tsx';

/** A longer thread shows its start and its latest replies, and this many more on each click. */
const REPLIES_AT_ONCE = 20;
/** Deeper replies would leave no room for their text. */
const MAX_INDENT = 4;

/** How many replies each thread shows. It is kept here, since virtual rows unmount. */
const revealed = defineStore(() => proxyMap<number, number>());

function Nested({ depth, children }: { depth: number; children: ReactNode }): ReactNode {
  if (depth <= 1) return children;
  const style = { '--level': Math.min(depth, MAX_INDENT) - 1 } as CSSProperties;
  return (
    <div className={classes.nested} style={style} data-even={depth % 2 === 0 || undefined}>
      {children}
    </div>
  );
}

interface Props {
  thread: Thread;
  marked: number | undefined;
  range: LineRange | undefined;
  onFold?(): void;
}

export function ThreadComments({ thread, marked, range, onFold }: Props): ReactNode {
  const { root, replies } = thread;
  const composers = useComposerSlots(root.topic);
  const saved = useSavedDrafts(root.topic);
  const shownCount = useSnapshot(revealed()).get(root.id) ?? REPLIES_AT_ONCE;
  // Counted from the replies there were at first, so that a new one hides none that is being read.
  const [knownCount] = useState(replies.length);
  const firstShown = Math.min(knownCount, replies.length) - shownCount;
  const pinned = [marked, ...[...composers, ...saved].map(targetOf)];
  const shown = new Set(
    replies.filter(({ id }, index) => index >= firstShown || pinned.includes(id)),
  );
  const hiddenCount = replies.length - shown.size;

  function composerUnder(comment: Comment): ReactNode {
    const slot = composers.find(({ context }) => context.comment === comment.id);
    return slot && <Composer slot={slot} answering={comment} />;
  }

  function savedUnder(comment: Comment): ReactNode {
    return saved
      .filter(({ context }) => context.comment === comment.id)
      .map((one) => <SavedDraftView key={one.id} saved={one} />);
  }

  function show(comment: Comment, depth: number): ReactNode {
    return (
      <Nested key={comment.id} depth={depth}>
        <StoredComment
          comment={comment}
          archivable={comment === root || (isArchived(comment) && !isArchived(root))}
          answerable={depth > 0 && depth < pageData().config.comments.threading.max_depth}
          marked={comment.id === marked}
          editSlot={composers.find(({ edit }) => edit === comment.id)}
          range={range}
        />
        {comment !== root && savedUnder(comment)}
        {comment !== root && composerUnder(comment)}
      </Nested>
    );
  }

  return (
    <>
      {show(root, 0)}
      {hiddenCount > 0 && (
        <button
          type="button"
          className={classes.earlier}
          onClick={() => revealed().set(root.id, shownCount + REPLIES_AT_ONCE)}
        >
          {t('comments.earlierReplies', { count: Math.min(hiddenCount, REPLIES_AT_ONCE) })}
        </button>
      )}
      {nestedReplies(thread).map(({ reply, depth }) => shown.has(reply) && show(reply, depth))}
      {savedUnder(root)}
      {composerUnder(root) ?? <ThreadFooter thread={thread} onFold={onFold} />}
    </>
  );
}
