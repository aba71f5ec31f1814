import { Menu, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Archive, ArchiveRestore, Ellipsis, EyeOff, Flag, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { SessionUser } from '../../../../models/contracts/people/site.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { act, erase, moveTask } from '../common/actions.ts';

type Erasure = NonNullable<Comment['erased']>;

function EraseDialog({
  comment,
  erasure,
  onClose,
}: {
  comment: Comment;
  erasure: Erasure;
  onClose(): void;
}): ReactNode {
  return (
    <Dialog title={t(`comments.erase.${erasure}.title`)} onClose={onClose}>
      <Form
        form={useForm()}
        action={t(`comments.erase.${erasure}.action`)}
        onSubmit={() => erase(comment, erasure).then(onClose)}
        onCancel={onClose}
      >
        <Text>{t(`comments.erase.${erasure}.about`)}</Text>
      </Form>
    </Dialog>
  );
}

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
  const canFlag = comment.taskState === 'comment' && !comment.erased;
  const canDelete = user.id === comment.user;
  const canRedact = user.isAdmin && !comment.erased;
  const archived = isArchived(comment);
  return (
    <>
      <Menu>
        <Menu.Target>
          <IconButton
            small
            label={t('comments.more')}
            disabled={!archivable && !canFlag && !canDelete && !canRedact}
          >
            <Ellipsis />
          </IconButton>
        </Menu.Target>
        <Menu.Dropdown>
          {canFlag && (
            <Menu.Item leftSection={<Flag />} onClick={() => moveTask(comment, 'open')}>
              {t('tasks.moves.open')}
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
        </Menu.Dropdown>
      </Menu>
      {erasure && (
        <EraseDialog comment={comment} erasure={erasure} onClose={() => setErasure(null)} />
      )}
    </>
  );
}
