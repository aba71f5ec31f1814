import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Problem } from './States.tsx';

interface Props {
  /** Fills the form afresh. */
  onTakeTheirs(): void;
  /** Lets the next save replace theirs. */
  onKeepMine(): void;
}

/** Someone else has saved what this form holds, so that saving it would be refused. */
export function Overtaken({ onTakeTheirs, onKeepMine }: Props): ReactNode {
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
