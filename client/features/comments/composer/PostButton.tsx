import { Button, Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown, Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { pageData } from '../../../api/stores.ts';

interface Props {
  disabled: boolean;
  /** Whether the mail about this comment would wait. */
  canNotify: boolean;
  onPost(notifies: boolean): void;
  children: ReactNode;
}

export function PostButton({ disabled, canNotify, onPost, children }: Props): ReactNode {
  const post = (
    <Button disabled={disabled} onClick={() => onPost(false)}>
      {children}
    </Button>
  );
  if (!canNotify || !pageData().config.mail.enabled) return post;
  return (
    <Button.Group>
      {post}
      <Menu position="bottom-end">
        <Menu.Target>
          <Button px={4} ml={1} disabled={disabled} aria-label={t('delayedMail.moreWays')}>
            <ChevronDown />
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Mail />} onClick={() => onPost(true)}>
            {t('delayedMail.postAndNotify')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Button.Group>
  );
}
