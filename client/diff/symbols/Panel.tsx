import { t } from 'i18next';
import { ArrowLeft, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '../../ui/IconButton.tsx';
import { FilePage } from './FilePage.tsx';
import { NamePage } from './NamePage.tsx';
import type { Pages, PanelPage } from './pages.ts';
import classes from './symbols.module.css';

/** A page of the host's own, which lies under all the others. */
export interface Home {
  title: string;
  content: ReactNode;
  onClose(): void;
}

function titleOf(page: PanelPage): string {
  if (page.kind === 'names') return t('code.chooseName');
  return page.kind === 'name' ? page.name : page.path;
}

function contentOf(page: PanelPage, onOpen: Pages['push']): ReactNode {
  if (page.kind === 'name') return <NamePage page={page} onOpen={onOpen} />;
  if (page.kind === 'file') return <FilePage page={page} onOpen={onOpen} />;
  return page.names.map((name) => (
    <button
      key={name}
      type="button"
      className={classes.name}
      onClick={() => onOpen({ ...page, kind: 'name', name })}
    >
      <code>{name}</code>
    </button>
  ));
}

/** It floats over the page's side, so no line of the code that is being read moves. */
export function Panel({ pages, home }: { pages: Pages; home: Home | undefined }): ReactNode {
  const { stack } = pages;
  const top = stack.at(-1);
  const box = useRef<HTMLElement>(null);

  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    return (): void => {
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
    };
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: what had the focus goes with its page
  useEffect(() => box.current?.focus({ preventScroll: true }), [top]);

  function close(): void {
    pages.open();
    home?.onClose();
  }

  return (
    <aside
      ref={box}
      className={classes.panel}
      aria-label={t('code.panel')}
      tabIndex={-1}
      data-code-panel={top?.kind ?? 'home'}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <header>
        {stack.length > (home ? 0 : 1) && (
          <IconButton label={t('code.back')} onClick={pages.back}>
            <ArrowLeft />
          </IconButton>
        )}
        <h2>
          <bdi>{top ? titleOf(top) : home?.title}</bdi>
        </h2>
        <IconButton label={t('common.close')} onClick={close}>
          <X />
        </IconButton>
      </header>
      {/* Earlier pages stay, so that going back finds each where it was scrolled to. */}
      <div className={classes.pages}>
        {home && <div inert={top !== undefined}>{home.content}</div>}
        {stack.map((page, depth) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a page can be in the stack twice
          <div key={`${depth} ${JSON.stringify(page)}`} inert={page !== top}>
            {contentOf(page, pages.push)}
          </div>
        ))}
      </div>
    </aside>
  );
}
