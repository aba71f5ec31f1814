import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from '../api/failure.ts';
import { FailureState } from './States.tsx';

export function NotFoundPage(): ReactNode {
  return <FailureState failure={new Failure(404, t('errors.noSuchPage'))} />;
}

/** Most often the server was upgraded, and this tab asked for code that is gone. */
export function CrashPage(): ReactNode {
  return (
    <FailureState
      failure={new Failure(500, t('errors.unexpected'))}
      onRetry={() => location.reload()}
    />
  );
}
