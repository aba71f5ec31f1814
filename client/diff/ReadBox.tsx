import { Checkbox, Tooltip } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { t } from 'i18next';
import { type ReactNode, useRef, useState } from 'react';
import { withKey } from '../ui/keyboard/shortcuts.ts';
import classes from './common/diff.module.css';

const CONFIRMATION_MS = 1000;

interface Props {
  isRead: boolean;
  /** False if the mark was not taken. */
  onChange(read: boolean): boolean;
}

export function ReadBox({ isRead, onChange }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [confirms, setConfirms] = useState(false);
  const { start } = useTimeout(() => setConfirms(false), CONFIRMATION_MS);

  function toggle(): void {
    setConfirms(onChange(!isRead));
    start();
  }

  return (
    <div ref={box} className={classes.read} title={withKey(t('diff.markRead'), 'markRead')}>
      <Checkbox size="xs" label={t('diff.read')} checked={isRead} onChange={toggle} />
      {confirms && (
        <Tooltip target={box} label={t(isRead ? 'diff.markedRead' : 'diff.markedUnread')} opened />
      )}
    </div>
  );
}
