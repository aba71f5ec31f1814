import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { FindingsView } from '../../../../models/contracts/automation/findings.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import classes from './failures.module.css';

interface Props {
  check: FindingsView;
  onClose(): void;
}

export function FailureDialog({ check, onClose }: Props): ReactNode {
  const { title, failures = [], hasMoreFailures } = check;
  return (
    <Dialog wide title={t('reports.failedIn', { title })} onClose={onClose}>
      {hasMoreFailures && <p>{t('reports.more', { count: failures.length })}</p>}
      <ul className={classes.failures}>
        {failures.map(({ name, suite, message, details }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows, and names may repeat
          <li key={index}>
            <h3 dir="auto">{name}</h3>
            <small dir="auto">{suite}</small>
            <p dir="auto">{message}</p>
            {details && <pre>{details}</pre>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
