import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { Archive, ArchiveRestore, Bot, BotOff, Ellipsis, EyeOff, Flag, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { SessionUser } from '../../../../models/contracts/people/site.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { isResolved } from '../../../../models/rules/comments/threads.ts';
import { reportFailure } from '../../../api/notices.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { LazyMenu } from '../../../ui/LazyMenu.tsx';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import { act, assign, moveTask } from '../common/actions.ts';
import type { Erasure } from './EraseDialog.tsx';

const EraseDialog = lazyDialog(async () => (await import('./EraseDialog.tsx')).EraseDialog);
const AssignDialog = lazyDialog(async () => (await import('./AssignDialog.tsx')).AssignDialog);

/** The menu of a comment's rarer actions. */
export function MoreMenu({
  comment,
  user,
  archivable,
}: {
  comment: Comment;
  user: SessionUser;
  archivable: boolean;
}): ReactNode {
  const [erasure, setErasure] = useState<Erasure | null>(null);
  const [isAssigning, setAssigning] = useState(false);
  const { review, comment: parent } = comment.context;
  const canFlag = comment.taskState === 'comment' && !comment.erased;
  const canDelete = user.id === comment.user;
  const canRedact = user.isAdmin && !comment.erased;
  const archived = isArchived(comment);
  const button = (
    <IconButton
      small
      label={t('comments.more')}
      disabled={!archivable && !canFlag && !canDelete && !canRedact}
    >
      <Ellipsis />
    </IconButton>
  );
  return (
    <>
      <LazyMenu button={button}>
        {canFlag && (
          <Menu.Item leftSection={<Flag />} onClick={() => moveTask(comment, 'open')}>
            {t('tasks.moves.open')}
          </Menu.Item>
        )}
        {review && !parent && !isResolved({ root: comment }) && (
          <Menu.Item leftSection={<Bot />} onClick={() => setAssigning(true)}>
            {t('threads.assign.open')}
          </Menu.Item>
        )}
        {comment.assignee && (
          <Menu.Item
            leftSection={<BotOff />}
            onClick={() => assign(comment, null).catch(reportFailure)}
          >
            {t('threads.assign.withdraw')}
          </Menu.Item>
        )}
        {archivable && (
          <Menu.Item
            leftSection={archived ? <ArchiveRestore /> : <Archive />}
            onClick={() => act(comment, archived ? 'unarchive' : 'archive')}
          >
            {t(archived ? 'comments.restore' : 'comments.archive')}
          </Menu.Item>
        )}
        {canDelete && (
          <Menu.Item leftSection={<Trash2 />} onClick={() => setErasure('deleted')}>
            {t('comments.erase.deleted.action')}
          </Menu.Item>
        )}
        {canRedact && (
          <Menu.Item leftSection={<EyeOff />} onClick={() => setErasure('redacted')}>
            {t('comments.erase.redacted.action')}
          </Menu.Item>
        )}
      </LazyMenu>
      {isAssigning && review && (
        <AssignDialog root={comment} review={review} onClose={() => setAssigning(false)} />
      )}
      {erasure && (
        <EraseDialog comment={comment} erasure={erasure} onClose={() => setErasure(null)} />
      )}
    </>
  );
}
