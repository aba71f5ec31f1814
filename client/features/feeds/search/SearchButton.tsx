import { VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { reportFailure } from '../../../api/notices.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';

/** Opens the palette, whose code is loaded the first time. */
export function SearchButton(): ReactNode {
  const [code, setCode] = useState<typeof import('./Palette.tsx') | null>(null);
  /** Null while the palette is closed. */
  const [text, setText] = useState<string | null>(null);
  const [wasEntered, setEntered] = useState(false);
  const opener = useRef<HTMLElement | null>(null);
  useKeys({ palette: text === null ? open : close });

  function open(): void {
    opener.current = document.activeElement as HTMLElement | null;
    setEntered(false);
    flushSync(() => setText(''));
    import('./Palette.tsx').then(setCode, (error: unknown) => {
      close();
      reportFailure(error);
    });
  }

  /** Closes synchronously, so that a command runs with the page's focus restored. */
  function close(): void {
    flushSync(() => setText(null));
    opener.current?.focus({ preventScroll: true });
  }

  function onEarlyKey({ key, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') close();
    if (key === 'Enter') setEntered(true);
  }

  const label = t('palette.title');
  return (
    <>
      <IconButton label={label} tip={withKey(label, 'palette')} onClick={open}>
        <Search />
      </IconButton>
      {text !== null && code && (
        <code.Palette text={text} wasEntered={wasEntered} onText={setText} onClose={close} />
      )}
      {text !== null && !code && (
        // Takes what is typed meanwhile, which the page would read as shortcuts.
        <VisuallyHidden pos="fixed" top={0}>
          <input
            ref={(input) => input?.focus()}
            aria-label={label}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
            onKeyDown={onEarlyKey}
          />
        </VisuallyHidden>
      )}
    </>
  );
}
