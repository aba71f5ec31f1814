import { Button, Stack, Switch } from '@mantine/core';
import { t } from 'i18next';
import { Keyboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { DIFF_OPTIONS } from '../../models/rules/people/preferences.ts';
import { useIsAsWideAs } from '../api/browser-facts.ts';
import { togglePreference, usePreferences } from '../api/preferences.ts';
import { showKeyboardHelp } from '../ui/keyboard/shortcuts.ts';
import { COLUMNS_FROM_PX } from './common/widths.ts';

export function OptionSwitches({ onLeave }: { onLeave(): void }): ReactNode {
  const fitsColumns = useIsAsWideAs(COLUMNS_FROM_PX);
  const preferences = usePreferences();

  function showKeys(): void {
    onLeave();
    showKeyboardHelp();
  }

  return (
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
  );
}
