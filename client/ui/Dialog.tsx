import { Modal } from '@mantine/core';
import { t } from 'i18next';
import { createContext, type ReactNode, type RefObject, useRef } from 'react';
import { useFocusReturn } from './keyboard/typing-ahead.ts';

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ReactNode;
}

/** A form in a dialog puts here what decides whether Escape and the close button may go ahead. */
export const CloseGuard = createContext<RefObject<((close: () => void) => void) | null> | null>(
  null,
);

/** Open for as long as it is rendered, so that its form starts fresh each time. */
export function Dialog({ title, onClose, wide, children }: Props): ReactNode {
  // Mantine returns the focus only from a dialog that closes, not from one that unmounts.
  useFocusReturn();
  const guard = useRef<((close: () => void) => void) | null>(null);

  return (
    <Modal
      opened
      title={title}
      onClose={() => (guard.current ? guard.current(onClose) : onClose())}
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
      <CloseGuard value={guard}>{children}</CloseGuard>
    </Modal>
  );
}
