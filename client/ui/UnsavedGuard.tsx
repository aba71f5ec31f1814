import { useWindowEvent } from '@mantine/hooks';
import { t } from 'i18next';
import { type ReactNode, use, useImperativeHandle, useRef, useState } from 'react';
import { useBlocker } from 'react-router';
import { Confirm } from './Confirm.tsx';
import { CloseGuard } from './Dialog.tsx';

/** While it is rendered, leaving the page or closing its dialog asks first. */
export function UnsavedGuard(): ReactNode {
  const [closing, setClosing] = useState<{ close(): void } | null>(null);
  const isDiscarded = useRef(false);
  // Back also closes a dialog that the query string has opened.
  const blocker = useBlocker(({ currentLocation: from, nextLocation: to, historyAction }) => {
    const leaves =
      from.pathname !== to.pathname || (historyAction === 'POP' && from.search !== to.search);
    return leaves && !isDiscarded.current;
  });
  const isAsking = closing !== null || blocker.state === 'blocked';
  useWindowEvent('beforeunload', (event) => event.preventDefault());
  // The Escape that answers the question reaches the dialog beneath it too.
  useImperativeHandle(use(CloseGuard), () => (close) => isAsking || setClosing({ close }), [
    isAsking,
  ]);

  if (!isAsking) return null;
  return (
    <Confirm
      title={t('common.unsaved.title')}
      action={t('common.unsaved.discard')}
      destroys
      onConfirm={() => {
        isDiscarded.current = true;
        (closing?.close ?? blocker.proceed)?.();
      }}
      onClose={() => {
        setClosing(null);
        blocker.reset?.();
      }}
    >
      {t('common.unsaved.about')}
    </Confirm>
  );
}
