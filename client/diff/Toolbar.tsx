import { ActionIcon, Button, Popover, Progress, Stack, Switch } from '@mantine/core';
import { t } from 'i18next';
import { Keyboard, Search, SlidersHorizontal } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { DIFF_OPTIONS } from '../../models/rules/people/preferences.ts';
import { isMessageFile } from '../../models/rules/repositories/diffs/message-file.ts';
import { useIsAsWideAs } from '../api/browser-facts.ts';
import { togglePreference, usePreferences } from '../api/preferences.ts';
import { useUser } from '../api/session.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { showKeyboardHelp, useKeys, withKey } from '../ui/keyboard/shortcuts.ts';
import classes from './common/diff.module.css';
import { COLUMNS_FROM_PX } from './common/widths.ts';
import { SearchBox } from './search/SearchBox.tsx';
import type { ReadMarks } from './state/actions.ts';
import type { DiffStore } from './state/diff-store.ts';

function Options(): ReactNode {
  const fitsColumns = useIsAsWideAs(COLUMNS_FROM_PX);
  const [isOpen, setOpen] = useState(false);
  const preferences = usePreferences();

  function showKeys(): void {
    setOpen(false);
    showKeyboardHelp();
  }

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
          <Button variant="default" leftSection={<Keyboard />} onClick={showKeys}>
            {t('keys.title')}
          </Button>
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
  store: DiffStore;
  reading?: ReadMarks;
}

/** What applies to the whole diff. A search takes its place while it is open. */
export const Toolbar = memo(function Toolbar(props: Props): ReactNode {
  const { files, store, reading } = props;
  const user = useUser();
  const counted = files.filter((file) => !isMessageFile(file));
  const { ignore_whitespace } = usePreferences();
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
        <ReadCount read={counted.filter(reading.isRead).length} total={counted.length} />
      )}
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
