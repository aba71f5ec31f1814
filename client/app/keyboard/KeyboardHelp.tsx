import { Kbd, Switch } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { Dialog } from '../../ui/Dialog.tsx';
import { commandLabel } from '../../ui/keyboard/command-label.ts';
import {
  COMMANDS,
  type Command,
  handlerOf,
  keyboard,
  keyLabel,
  LIST_COMMANDS,
  setKeysEnabled,
} from '../../ui/keyboard/shortcuts.ts';
import classes from './keyboard.module.css';

function hideKeyboardHelp(): void {
  keyboard().showsHelp = false;
}

type Entry = [label: string, key: string];

function Keys({ title, entries }: { title: string; entries: Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3 className={classes.title}>{title}</h3>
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
    </section>
  );
}

/** Lists the keys, those that work on the present page first. */
export function KeyboardHelp(): ReactNode {
  const { enabled } = useSnapshot(keyboard(), { sync: true });

  const entryOf = (command: Command): Entry => [commandLabel(command), keyLabel(command)];
  const here = COMMANDS.filter((command) => handlerOf(command));
  const elsewhere = COMMANDS.filter((command) => !handlerOf(command));
  const inList = elsewhere.filter((command) => LIST_COMMANDS.includes(command));
  const inDiff = elsewhere.filter((command) => !inList.includes(command));
  return (
    <Dialog title={t('keys.title')} onClose={hideKeyboardHelp} wide>
      <Keys
        title={t('keys.here')}
        entries={[...here.map(entryOf), [t('common.close'), t('keys.closeKey')]]}
      />
      <Keys title={t('keys.inDiff')} entries={inDiff.map(entryOf)} />
      <Keys title={t('keys.inList')} entries={inList.map(entryOf)} />
      <Keys
        title={t('keys.inComment')}
        entries={[
          [t('keys.send'), t('keys.sendKey')],
          [t('keys.saveDraft'), t('keys.saveDraftKey')],
        ]}
      />
      <Switch
        label={t('keys.enable')}
        checked={enabled}
        onChange={(event) => setKeysEnabled(event.currentTarget.checked)}
      />
    </Dialog>
  );
}
