import { ActionIcon, Button, Popover } from '@mantine/core';
import { t } from 'i18next';
import { Search, SlidersHorizontal } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { togglePreference, usePreferences } from '../api/preferences.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { useKeys, withKey } from '../ui/keyboard/shortcuts.ts';
import { lazyDialog, lazyPart } from '../ui/lazy-part.tsx';
import classes from './common/diff.module.css';
import type { DiffStore } from './state/diff-store.ts';

const SearchBox = lazyDialog(async () => (await import('./search/SearchBox.tsx')).SearchBox);
const OptionSwitches = lazyPart(async () => (await import('./OptionSwitches.tsx')).OptionSwitches);

const HIDING = ['ignore_whitespace', 'hide_formatting'] as const;

function Options(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover
      opened={isOpen}
      onChange={setOpen}
      position="bottom-end"
      shadow="md"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ActionIcon
          aria-label={t('diff.options.title')}
          title={t('diff.options.title')}
          onClick={() => setOpen(!isOpen)}
        >
          <SlidersHorizontal />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <OptionSwitches onLeave={() => setOpen(false)} />
      </Popover.Dropdown>
    </Popover>
  );
}

interface Props {
  files: readonly FileView[];
  store: DiffStore;
}

/** What applies to the whole diff. A search takes its place while it is open. */
export const Toolbar = memo(function Toolbar({ files, store }: Props): ReactNode {
  const preferences = usePreferences();
  const [searches, setSearches] = useState(false);
  useKeys(searches ? {} : { search: () => setSearches(true) });

  if (searches) {
    return (
      <div className={classes.toolbar}>
        <search>
          <SearchBox files={files} store={store} onClose={() => setSearches(false)} />
        </search>
      </div>
    );
  }
  return (
    <div className={classes.toolbar}>
      {/* A diff that leaves changes out must say so. */}
      {HIDING.filter((name) => preferences[name]).map((name) => (
        <Button key={name} variant="default" h={24} px={8} onClick={() => togglePreference(name)}>
          {t(`diff.hiding.${name}`)}
        </Button>
      ))}
      <IconButton
        label={t('diff.search.title')}
        tip={withKey(t('diff.search.title'), 'search')}
        onClick={() => setSearches(true)}
      >
        <Search />
      </IconButton>
      <Options />
    </div>
  );
});
