import { t } from 'i18next';
import { Search } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../../../ui/IconButton.tsx';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';

const Palette = lazyDialog(async () => (await import('./Palette.tsx')).Palette);

export function SearchButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const opener = useRef<HTMLElement | null>(null);
  useKeys({ palette: isOpen ? close : open });

  function open(): void {
    opener.current = document.activeElement as HTMLElement | null;
    setOpen(true);
  }

  /** Closes synchronously, so that a command runs with the page's focus restored. */
  function close(): void {
    flushSync(() => setOpen(false));
    opener.current?.focus({ preventScroll: true });
  }

  const label = t('palette.title');
  return (
    <>
      <IconButton label={label} tip={withKey(label, 'palette')} onClick={open}>
        <Search />
      </IconButton>
      {isOpen && <Palette onClose={close} />}
    </>
  );
}
