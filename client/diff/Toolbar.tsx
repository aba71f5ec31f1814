import { ActionIcon, Button, Popover, Progress, Stack, Switch } from '@mantine/core';
import { t } from 'i18next';
import { Keyboard, Search, SlidersHorizontal } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { DIFF_OPTIONS } from '../../models/rules/people/preferences.ts';
import { togglePreference, usePreferences } from '../api/preferences.ts';
import { useUser } from '../api/session.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { showKeyboardHelp, useKeys, withKey } from '../ui/keyboard/shortcuts.ts';
import classes from './common/diff.module.css';
import { SearchBox } from './search/SearchBox.tsx';
import type { DiffActions } from './state/actions.ts';

function Options({ fitsColumns }: { fitsColumns: boolean }): ReactNode {
  const preferences = usePreferences();
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon aria-label={t('diff.options.title')} title={t('diff.options.title')}>
          <SlidersHorizontal />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          {DIFF_OPTIONS.map((name) => (
            <Switch
              key={name}
              label={t(`diff.options.${name}`)}
              description={name === DIFF_OPTIONS[0] && !fitsColumns && t('diff.options.tooNarrow')}
              checked={preferences[name]}
              onChange={() => togglePreference(name)}
            />
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

function ReadCount({ read, total }: { read: number; total: number }): ReactNode {
  return (
    <span className={classes.readCount}>
      {t('diff.readCount', { read, count: total })}
      <Progress value={(100 * read) / total} size={3} aria-hidden />
    </span>
  );
}

interface Props {
  files: readonly FileView[];
  actions: DiffActions;
  fitsColumns: boolean;
  children: ReactNode;
}

/** What applies to the whole diff. A search takes its place while it is open. */
export const Toolbar = memo(function Toolbar(props: Props): ReactNode {
  const { files, actions, fitsColumns, children } = props;
  const { store, reading } = actions;
  const user = useUser();
  const { ignore_whitespace } = usePreferences();
  const [searches, setSearches] = useState(false);
  useKeys(searches ? {} : { search: () => setSearches(true) });

  if (searches) {
    return (
      <div className={classes.toolbar}>
        <SearchBox files={files} store={store} onClose={() => setSearches(false)} />
      </div>
    );
  }
  return (
    <div className={classes.toolbar}>
      {children}
      {/* A diff that leaves changes out must say so. */}
      {ignore_whitespace && (
        <Button
          variant="default"
          h={24}
          px={8}
          onClick={() => togglePreference('ignore_whitespace')}
        >
          {t('diff.options.ignoring')}
        </Button>
      )}
      {reading && user && (
        <ReadCount read={files.filter(reading.isRead).length} total={files.length} />
      )}
      <IconButton
        label={t('diff.search.title')}
        tip={withKey(t('diff.search.title'), 'search')}
        onClick={() => setSearches(true)}
      >
        <Search />
      </IconButton>
      <Options fitsColumns={fitsColumns} />
      <IconButton
        label={t('keys.title')}
        tip={withKey(t('keys.title'), 'help')}
        onClick={showKeyboardHelp}
      >
        <Keyboard />
      </IconButton>
    </div>
  );
});
