import { Modal } from '@mantine/core';
import { t } from 'i18next';
import { Maximize2, Minimize2, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { readStored, writeStored } from '../../../api/storage.ts';
import { FallbackOnError } from '../../../ui/FallbackOnError.tsx';
import { useEditor } from '../../../ui/hooks/use-editor.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useFocusReturn } from '../../../ui/keyboard/typing-ahead.ts';
import { LoadingState, Problem } from '../../../ui/States.tsx';
import classes from './modal.module.css';
import { ModalControls } from './modal-controls.ts';
import { useModule } from './use-module.ts';

const STORAGE_KEY = 'waggle.editor';

/** Where Escape means something else. */
const KEEPS_ESCAPE =
  '.monaco-editor, [data-code-panel], textarea, input, [aria-haspopup][aria-expanded="true"]';

function Content({ id }: { id: string }): ReactNode {
  const loaded = useModule('editor', () => import('./EditPage.tsx'));
  return loaded ? <loaded.Editor id={id} /> : <LoadingState />;
}

/** Closing it loses nothing: the edit stays open, with all that was typed. */
export function EditorModal({ id }: { id: string }): ReactNode {
  const showEditor = useEditor();
  const [fillsWindow, setFillsWindow] = useState(
    () => readStored<{ fillsWindow: boolean }>(STORAGE_KEY).fillsWindow ?? false,
  );
  const controls = useMemo(
    () => ({ close: () => showEditor({}, { replace: true }) }),
    [showEditor],
  );
  useFocusReturn();

  function toggleSize(): void {
    setFillsWindow(!fillsWindow);
    writeStored(STORAGE_KEY, { fillsWindow: !fillsWindow });
  }

  // Mantine would also close it for an Escape in the code, or in a dialog above it.
  function onKeyDown({ key, target, currentTarget }: KeyboardEvent): void {
    const isOwn =
      target instanceof Element && currentTarget.contains(target) && !target.closest(KEEPS_ESCAPE);
    if (key === 'Escape' && isOwn) controls.close();
  }

  return (
    <Modal.Root
      opened
      onClose={controls.close}
      closeOnEscape={false}
      closeOnClickOutside={false}
      returnFocus={false}
      fullScreen
      transitionProps={{ duration: 0 }}
    >
      <Modal.Overlay />
      <Modal.Content
        classNames={{ content: classes.content }}
        aria-label={t('editor.modal.title')}
        data-editor
        data-fills={fillsWindow || undefined}
        onKeyDownCapture={onKeyDown}
      >
        <span data-autofocus tabIndex={-1} className={classes.start} />
        <ModalControls value={controls}>
          <FallbackOnError fallback={<Problem>{t('editor.modal.failed')}</Problem>}>
            <Content id={id} />
          </FallbackOnError>
        </ModalControls>
        <div className={classes.corner}>
          <IconButton
            label={t(fillsWindow ? 'editor.modal.shrink' : 'editor.modal.fill')}
            data-sizes
            onClick={toggleSize}
          >
            {fillsWindow ? <Minimize2 /> : <Maximize2 />}
          </IconButton>
          <IconButton label={t('editor.modal.close')} onClick={controls.close}>
            <X />
          </IconButton>
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}
