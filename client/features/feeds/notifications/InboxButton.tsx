import { ActionIcon, Popover } from '@mantine/core';
import { t } from 'i18next';
import { Bell } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { useDesktopNotifications } from './desktop.ts';
import { useReadOnOpening } from './mark-read.ts';
import classes from './notifications.module.css';

const Inbox = lazyPart(async () => (await import('./Inbox.tsx')).Inbox);

export function InboxButton({ user }: { user: string }): ReactNode {
  const inbox = useRoom('inbox', user).data;
  const items = inbox?.items ?? [];
  const [isOpen, setOpen] = useState(false);
  const count = items.filter(({ isRead }) => !isRead).length;
  useDesktopNotifications();
  useReadOnOpening(inbox?.items);
  return (
    <Popover
      opened={isOpen}
      onChange={setOpen}
      width="min(420px, 100vw - 16px)"
      position="bottom-end"
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ActionIcon
          className={classes.bell}
          aria-label={count > 0 ? t('inbox.unread', { count }) : t('inbox.title')}
          onClick={() => setOpen(!isOpen)}
        >
          <Bell />
          {count > 0 && <b>{count < PAGE_SIZE ? count : `${PAGE_SIZE}+`}</b>}
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown className={classes.inbox}>
        <Inbox user={user} items={items} onLeave={() => setOpen(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}
