import { Drawer } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useFocusReturn } from '../../ui/keyboard/typing-ahead.ts';
import classes from './tree.module.css';

interface Props {
  onClose(): void;
  children: ReactNode;
}

export function TreeDrawer({ onClose, children }: Props): ReactNode {
  useFocusReturn();
  return (
    <Drawer
      opened
      returnFocus={false}
      size={340}
      title={t('diff.files')}
      classNames={{ body: classes.drawer }}
      closeButtonProps={{ 'aria-label': t('common.close') }}
      lockScroll={false}
      onClose={onClose}
    >
      {children}
    </Drawer>
  );
}
