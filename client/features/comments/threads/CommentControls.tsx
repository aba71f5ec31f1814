import { t } from 'i18next';
import { Circle, Heart, Pencil, Reply } from 'lucide-react';
import { type ReactNode, startTransition, useOptimistic } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isArchived, withMember } from '../../../../models/rules/comments/comments.ts';
import { askToLogIn, useUser } from '../../../api/session.ts';
import { openEdit } from '../../../sync/composers.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Name } from '../../../ui/people/Person.tsx';
import { act, isReadable, startReply } from '../common/actions.ts';
import classes from '../common/controls.module.css';
import { MoreMenu } from './MoreMenu.tsx';

const MAX_NAMED_LIKES = 10;

/** Who has liked or read a comment, with an optimistic toggle for the user. */
function useMark(
  comment: Comment,
  verb: 'like' | 'read',
): { users: string[]; isSet: boolean; toggle(): void } {
  const user = useUser()?.id;
  const [users, showAtOnce] = useOptimistic(verb === 'like' ? comment.likes : comment.readBy);
  const isSet = user !== undefined && users.includes(user);

  function toggle(): void {
    if (user === undefined) {
      askToLogIn();
      return;
    }
    startTransition(async () => {
      showAtOnce(withMember(users, user, !isSet));
      await act(comment, isSet ? `un${verb}` : verb);
    });
  }
  return { users, isSet, toggle };
}

function LikeButton({ comment }: { comment: Comment }): ReactNode {
  const { users, isSet, toggle } = useMark(comment, 'like');
  const label = t(isSet ? 'comments.unlike' : 'comments.like');
  const names = users.slice(-MAX_NAMED_LIKES).map((id) => <Name key={id} id={id} />);
  return (
    <IconButton
      small
      label={users.length > 0 ? `${label}, ${users.length}` : label}
      tip={
        <span className={classes.likes}>
          {label}
          {names}
        </span>
      }
      data-lit={isSet || undefined}
      disabled={isArchived(comment)}
      onClick={toggle}
    >
      {users.length > 0 && users.length}
      <Heart />
    </IconButton>
  );
}

function ReadButton({ comment }: { comment: Comment }): ReactNode {
  const { isSet, toggle } = useMark(comment, 'read');
  return (
    <IconButton
      small
      label={t(isSet ? 'comments.markUnread' : 'comments.markRead')}
      data-lit={!isSet || undefined}
      onClick={toggle}
    >
      <Circle className={classes.dot} />
    </IconButton>
  );
}

interface Props {
  comment: Comment;
  /** A thread is archived by its first comment, so its replies need no button for that. */
  archivable: boolean;
  /** Takes replies of its own, apart from the thread's. */
  answerable: boolean;
}

export function CommentControls({ comment, archivable, answerable }: Props): ReactNode {
  const user = useUser();
  return (
    <span className={classes.controls}>
      {!comment.erased && <LikeButton comment={comment} />}
      {user && isReadable(comment, user.id) && <ReadButton comment={comment} />}
      {user?.id === comment.user && !comment.erased && (
        <IconButton small label={t('common.edit')} onClick={() => openEdit(comment)}>
          <Pencil />
        </IconButton>
      )}
      {user && answerable && (
        <IconButton small label={t('comments.replyToThis')} onClick={() => startReply(comment)}>
          <Reply />
        </IconButton>
      )}
      {user && <MoreMenu comment={comment} user={user} archivable={archivable} />}
    </span>
  );
}
