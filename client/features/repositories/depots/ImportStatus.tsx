import { Button, Progress, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { DepotView, PullImport } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { Problem } from '../../../ui/States.tsx';

import { formatTime } from '../../../ui/Time.tsx';

export function PullsProgress({ pulls: { done, resumes } }: { pulls: PullImport }): ReactNode {
  return (
    <Text size="sm" c="dimmed" role="status" component="span">
      {t('hostImports.progress', { done })}{' '}
      {resumes && t('hostImports.resumes', { time: formatTime(resumes, 'Timestamp') })}
    </Text>
  );
}

/** How far a depot's import has come, or why it failed. */
export function ImportStatus({ depot }: { depot: DepotView }): ReactNode {
  const isAdmin = useUser()?.isAdmin;
  const { name, status, progress, error } = depot;

  if (status === 'failed') {
    const remove = (): Promise<unknown> =>
      call('DELETE /depots/:name', { params: { name } }).catch(reportFailure);
    return (
      <Stack gap="xs" align="start">
        <Problem>{error ?? t('depots.importFailed')}</Problem>
        {isAdmin && (
          <Button variant="default" onClick={remove}>
            {t('depots.removeFailed')}
          </Button>
        )}
      </Stack>
    );
  }
  const percent = progress?.percent ?? 100;
  return (
    <Stack gap={4}>
      <Progress
        value={percent}
        transitionDuration={200}
        aria-label={t('depots.importOf', { name })}
      />
      {progress && (
        <Text size="xs" c="dimmed">
          {t(`depots.phases.${progress.phase}`, { percent })}
        </Text>
      )}
    </Stack>
  );
}
