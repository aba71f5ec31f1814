import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { MergeConflicts } from '../../../../models/contracts/reviews/readiness.ts';
import classes from './rework.module.css';

export function ConflictFiles({ files, count }: MergeConflicts): ReactNode {
  return (
    <ul className={classes.files}>
      {files.map((file) => (
        <li key={file}>
          <code>{file}</code>
        </li>
      ))}
      {count > files.length && <li>{t('blockers.others', { count: count - files.length })}</li>}
    </ul>
  );
}
