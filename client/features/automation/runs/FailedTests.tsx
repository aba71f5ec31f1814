import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { FindingsView } from '../../../../models/contracts/automation/findings.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import classes from './runs.module.css';

const FailureDialog = lazyDialog(async () => (await import('./FailureDialog.tsx')).FailureDialog);

const SHOWN = 3;

/** The first few of a run's failed tests, and the way to all of them. */
export function FailedTests({ check }: { check: FindingsView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { failures = [] } = check;
  return (
    <div className={classes.failed}>
      {failures.slice(0, SHOWN).map(({ name, message }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows, and names may repeat
        <p key={index}>
          <bdi>{name}</bdi> <bdi>{message}</bdi>
        </p>
      ))}
      <Anchor component="button" inherit onClick={() => setOpen(true)}>
        {t('reports.failed', { count: failures.length })}
      </Anchor>
      {isOpen && <FailureDialog check={check} onClose={() => setOpen(false)} />}
    </div>
  );
}
