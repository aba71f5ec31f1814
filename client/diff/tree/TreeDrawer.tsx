import { Drawer } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from './tree.module.css';

interface Props {
  opened: boolean;
  onClose(): void;
  children: ReactNode;
}

export function TreeDrawer({ opened, onClose, children }: Props): ReactNode {
  return (
    <Drawer
      opened={opened}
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
