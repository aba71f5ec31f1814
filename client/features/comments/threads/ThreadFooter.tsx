import { t } from 'i18next';
import { Check, ChevronUp, CircleCheck, Reply } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  isResolved,
  isUnresolved,
  type Thread,
} from '../../../../models/rules/comments/threads.ts';
import { useUser } from '../../../api/session.ts';
import { Person } from '../../../ui/people/Person.tsx';
import { act, startReply } from '../common/actions.ts';
import classes from '../common/comments.module.css';
import { FixTogether } from './FixTogether.tsx';
import { TypingIndicator } from './TypingIndicator.tsx';

/** Its height is the same in every state, so that resolving a thread moves nothing for others. */
export function ThreadFooter({ thread, onFold }: { thread: Thread; onFold?(): void }): ReactNode {
  const user = useUser();
  const resolved = isResolved(thread);
  const { review, file, message } = thread.root.context;
  const state = (
    <>
      <CircleCheck color="var(--good)" /> {t('threads.resolved')}
    </>
  );
  return (
    <div className={classes.footer}>
      <button type="button" className={classes.reply} onClick={() => startReply(thread.root)}>
        <Reply /> {t(user ? 'comments.reply' : 'comments.logIn')}
        <TypingIndicator thread={thread} />
      </button>
      {!resolved && thread.root.assignee && (
        <span className={classes.assignee} title={t('threads.assign.to')}>
          <span>{t('threads.assign.to')}</span> <Person id={thread.root.assignee} />
        </span>
      )}
      {resolved &&
        (onFold ? (
          <button type="button" title={t('threads.fold')} aria-expanded onClick={onFold}>
            {state} <ChevronUp />
          </button>
        ) : (
          <span>{state}</span>
        ))}
      {user && !resolved && review && file && !message && (
        <FixTogether root={thread.root} review={review} />
      )}
      {user && (resolved || isUnresolved(thread)) && (
        <button
          type="button"
          data-resolves
          // It appears where Post was, so the second half of a double click must not count.
          onClick={({ detail }) => detail < 2 && act(thread.root, resolved ? 'reopen' : 'archive')}
        >
          {!resolved && <Check />} {t(resolved ? 'threads.reopen' : 'threads.resolve')}
        </button>
      )}
    </div>
  );
}
