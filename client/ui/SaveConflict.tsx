import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Problem } from './States.tsx';

interface Props {
  /** Replaces the form's values with the stored ones. */
  onTakeTheirs(): void;
  /** Lets the next save replace theirs. */
  onKeepMine(): void;
}

/** Shown when someone else has saved the same item, so that saving this form would be refused. */
export function SaveConflict({ onTakeTheirs, onKeepMine }: Props): ReactNode {
  return (
    <Problem>
      {t('overtaken.notice')}{' '}
      <Anchor component="button" type="button" inherit underline="always" onClick={onTakeTheirs}>
        {t('overtaken.takeTheirs')}
      </Anchor>
      {' · '}
      <Anchor component="button" type="button" inherit underline="always" onClick={onKeepMine}>
        {t('overtaken.keepMine')}
      </Anchor>
    </Problem>
  );
}
