import { t } from 'i18next';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import type { ComposerSlot } from '../../../sync/composers.ts';
import { Time } from '../../../ui/Time.tsx';
import { CommentFrame, RangeLabel } from '../common/CommentFrame.tsx';
import classes from '../common/comments.module.css';
import { Attachments } from '../composer/Attachments.tsx';
import { Composer } from '../composer/Composer.tsx';
import { CommentBody } from '../suggestions/CommentBody.tsx';
import { TaskMenu } from '../tasks/TaskMenu.tsx';
import { CommentControls } from './CommentControls.tsx';

interface Props {
  comment: Comment;
  archivable: boolean;
  answerable: boolean;
  marked: boolean;
  /** Where it is being edited, if it is. */
  editSlot: ComposerSlot | undefined;
  range: LineRange | undefined;
}

export const StoredComment = memo(function StoredComment({
  comment,
  archivable,
  answerable,
  marked,
  editSlot,
  range,
}: Props): ReactNode {
  const { id, user, body, time, edited, erased, taskState, attachmentDetails } = comment;
  const byline = (
    <>
      <Link to={{ hash: `comments,c${id}` }} preventScrollReset>
        <Time at={time} />
      </Link>
      <RangeLabel context={comment.context} range={range} />
      {edited && !erased && <small>{t('comments.edited')}</small>}
      {archivable && comment.context.comment && isArchived(comment) && (
        <small>{t('comments.archived')}</small>
      )}
      {taskState !== 'comment' && <TaskMenu comment={comment} />}
      <CommentControls comment={comment} archivable={archivable} answerable={answerable} />
    </>
  );
  return (
    <CommentFrame id={`c${id}`} user={user} byline={byline} marked={marked}>
      {erased && <em className={classes.erased}>{t(`comments.erase.${erased}.done`)}</em>}
      {editSlot ? (
        <Composer slot={editSlot} editing={comment} />
      ) : (
        <>
          <CommentBody text={body} lines={comment.context.lines} stored={comment} />
          <Attachments files={attachmentDetails} />
        </>
      )}
    </CommentFrame>
  );
});
