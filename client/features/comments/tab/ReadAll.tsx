import { Button, Group } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { isReadable, markAll } from '../common/actions.ts';

interface Props {
  topic: Topic;
  user: string;
  comments: readonly Comment[];
}

export function ReadAll({ topic, user, comments }: Props): ReactNode {
  const readable = comments.filter((comment) => isReadable(comment, user));
  const count = readable.filter(({ readBy }) => !readBy.includes(user)).length;
  if (readable.length === 0) return null;
  return (
    <Group gap="xs" ml="auto" wrap="nowrap">
      {count > 0 && <span>{t('comments.unread', { count })}</span>}
      <Button
        variant="default"
        h={24}
        px={8}
        fz="xs"
        onClick={() => markAll(topic, count > 0 ? 'read' : 'unread')}
      >
        {t(count > 0 ? 'comments.markAllRead' : 'comments.markAllUnread')}
      </Button>
    </Group>
  );
}
