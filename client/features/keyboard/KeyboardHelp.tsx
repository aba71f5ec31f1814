import { Kbd, Switch } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { Dialog } from '../../ui/Dialog.tsx';
import classes from './keyboard.module.css';
import { COMMANDS, commandLabel, keyboard, keyLabel, useKeys } from './registry.ts';

export function showKeyboardHelp(): void {
  keyboard.showsHelp = true;
}

function hideKeyboardHelp(): void {
  keyboard.showsHelp = false;
}

export function KeyboardHelp(): ReactNode {
  const { enabled, showsHelp } = useSnapshot(keyboard, { sync: true });
  useKeys({ help: showKeyboardHelp });
  if (!showsHelp) return null;

  const entries = [
    ...COMMANDS.map((command) => [commandLabel(command), keyLabel(command)]),
    [t('keys.send'), t('keys.sendKey')],
    [t('keys.saveDraft'), t('keys.saveDraftKey')],
    [t('common.close'), t('keys.closeKey')],
  ];
  return (
    <Dialog title={t('keys.title')} onClose={hideKeyboardHelp} wide>
      <dl className={classes.keys}>
        {entries.map(([label, key]) => (
          <div key={key}>
            <dt>{label}</dt>
            <dd>
              <Kbd>{key}</Kbd>
            </dd>
          </div>
        ))}
      </dl>
      <Switch
        label={t('keys.enable')}
        checked={enabled}
        onChange={(event) => {
          keyboard.enabled = event.currentTarget.checked;
        }}
      />
    </Dialog>
  );
}
