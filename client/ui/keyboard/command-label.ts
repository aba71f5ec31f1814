// Apart from the shortcuts, so that the app's first bundle does not need these texts.
import { t } from 'i18next';
import type { Command } from './shortcuts.ts';

export function commandLabel(command: Command): string {
  return command === 'palette' ? t('palette.title') : t(`keys.commands.${command}`);
}
