import { CloseButton } from '@mantine/core';
import { t } from 'i18next';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { dismiss, notices } from '../api/notices.ts';
import classes from './shell.module.css';

export function Notices(): ReactNode {
  return (
    <div className={classes.notices}>
      {Object.entries(useSnapshot(notices())).map(([text, kind]) => (
        <div
          key={text}
          className={classes.notice}
          data-kind={kind}
          role={kind === 'failure' ? 'alert' : 'status'}
        >
          {kind === 'failure' ? <TriangleAlert /> : <CircleCheck />}
          <span>{text}</span>
          <CloseButton size="sm" aria-label={t('common.dismiss')} onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
