import { Anchor, Badge } from '@mantine/core';
import { t } from 'i18next';
import { Bell, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { InboxItem } from '../../../../models/contracts/feeds/notifications.ts';
import { IconLink } from '../../../ui/IconButton.tsx';
import { Name } from '../../../ui/people/Person.tsx';
import { pageOf } from '../../../ui/people/Principal.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Actor } from '../activity/ActivityItem.tsx';
import { Sentence } from '../activity/Sentence.tsx';
import { targetOf } from '../activity/wording.ts';
import { markRead } from './mark-read.ts';

function Row({ item, onLeave }: { item: InboxItem; onLeave(): void }): ReactNode {
  const flat = { ...item, ...item.details };

  function open(): void {
    if (!item.isRead) markRead([item.id]);
    onLeave();
  }

  return (
    <li>
      <Link to={item.url} data-unread={!item.isRead || undefined} onClick={open}>
        <Actor item={item} />
        <span>
          <b dir="auto">{item.title}</b>
          <Sentence
            item={flat}
            user={item.user && <Name id={item.user} />}
            author={item.behalfOf && <Name id={item.behalfOf} />}
            target={targetOf(flat)}
          />
          {item.isMention && (
            <>
              {' '}
              <Badge component="span" size="xs">
                {t('inbox.mention')}
              </Badge>
            </>
          )}
        </span>
        <span>
          <Time at={item.time} />
          {!item.isRead && <i role="img" aria-label={t('inbox.isUnread')} />}
        </span>
      </Link>
    </li>
  );
}

interface Props {
  user: string;
  items: readonly InboxItem[];
  onLeave(): void;
}

export function Inbox({ user, items, onLeave }: Props): ReactNode {
  return (
    <>
      <header>
        <h2>{t('inbox.title')}</h2>
        {items.some(({ isRead }) => !isRead) && (
          <Anchor component="button" inherit onClick={() => markRead()}>
            {t('inbox.readAll')}
          </Anchor>
        )}
        <IconLink label={t('inbox.settings')} to={`${pageOf(user)}/settings`} onClick={onLeave}>
          <Settings />
        </IconLink>
      </header>
      {items.length === 0 && (
        <EmptyState icon={Bell} title={t('inbox.empty')}>
          <p>{t('inbox.about')}</p>
        </EmptyState>
      )}
      <ul>
        {items.map((item) => (
          <Row key={item.id} item={item} onLeave={onLeave} />
        ))}
      </ul>
    </>
  );
}
