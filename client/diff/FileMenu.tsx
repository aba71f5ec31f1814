import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis, FileText, FoldVertical, History, Link2, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { isMessageFile } from '../../models/rules/repositories/diffs/message-file.ts';
import { usePreferences } from '../api/preferences.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { handlerOf, hasKey, keyLabel } from '../ui/keyboard/shortcuts.ts';
import { LazyMenu } from '../ui/LazyMenu.tsx';
import type { DiffActions } from './state/actions.ts';
import { pageOf } from './state/contents.ts';
import { HEADER } from './state/diff-store.ts';

interface Props {
  file: FileView;
  actions: DiffActions;
}

function Items({ file, actions: { store, change, follow } }: Props): ReactNode {
  const state = useSnapshot(store.view).states.get(file);
  const { show_full_context } = usePreferences();
  const isWhole = state?.whole ?? show_full_context;
  return (
    <>
      {state?.loaded?.hasContext && (
        <Menu.Item
          leftSection={isWhole ? <FoldVertical /> : <UnfoldVertical />}
          rightSection={hasKey('wholeFile') && <kbd aria-hidden>{keyLabel('wholeFile')}</kbd>}
          onClick={() => store.setWhole(file, !isWhole)}
        >
          {t(isWhole ? 'diff.onlyChanges' : 'diff.wholeFile')}
        </Menu.Item>
      )}
      <Menu.Item leftSection={<Link2 />} onClick={() => follow(file.anchor)}>
        {t('diff.linkToFile')}
      </Menu.Item>
      {file.type === 'text' && !isMessageFile(file) && handlerOf('blame') && (
        <Menu.Item
          leftSection={<History />}
          onClick={() => {
            store.goTo({ file, index: HEADER }, false);
            handlerOf('blame')?.();
          }}
        >
          {t('diff.blame')}
        </Menu.Item>
      )}
      {change && file.right && (
        <Menu.Item component={Link} to={pageOf(file, change)} leftSection={<FileText />}>
          {t('diff.openFile')}
        </Menu.Item>
      )}
    </>
  );
}

/** A file's rarer actions. */
export function FileMenu(props: Props): ReactNode {
  const button = (
    <IconButton label={t('diff.fileMenu')}>
      <Ellipsis />
    </IconButton>
  );
  return (
    <LazyMenu button={button}>
      <Items {...props} />
    </LazyMenu>
  );
}
