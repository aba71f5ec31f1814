import { Modal } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useFocusReturn } from './keyboard/typing-ahead.ts';

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered, so that its form starts fresh each time. */
export function Dialog({ title, onClose, wide, children }: Props): ReactNode {
  // Mantine returns the focus only from a dialog that closes, not from one that unmounts.
  useFocusReturn();

  return (
    <Modal
      opened
      title={title}
      onClose={onClose}
      size={wide ? 'lg' : 'md'}
      radius={8}
      returnFocus={false}
      closeOnClickOutside={false}
      closeButtonProps={{ 'aria-label': t('common.close') }}
      styles={{
        content: { border: '1px solid var(--line)' },
        title: { fontWeight: 600, fontSize: 'var(--mantine-font-size-lg)', lineHeight: '24px' },
      }}
    >
      {children}
    </Modal>
  );
}
