import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { isMessageFile } from '../../../models/rules/repositories/diffs/message-file.ts';
import { useUser } from '../../api/session.ts';
import type { ReadMarks } from '../state/actions.ts';
import classes from './tree.module.css';

interface Props {
  files: readonly FileView[];
  reading: ReadMarks;
}

export function ReadCount({ files, reading }: Props): ReactNode {
  if (!useUser()) return null;
  const counted = files.filter((file) => !isMessageFile(file));
  const read = counted.filter(reading.isRead).length;
  return (
    <div className={classes.readCount}>
      {t('diff.readCount', { read, count: counted.length })}
      <span style={{ backgroundSize: `${(100 * read) / (counted.length || 1)}%` }} />
    </div>
  );
}
