import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { useSnapshot } from 'valtio';
import { Failure } from '../api/failure.ts';
import { defineStore } from '../api/stores.ts';
import { connection } from '../sync/socket.ts';
import { PageTitle } from './Page.tsx';
import { FailureState } from './States.tsx';

export function NotFoundPage(): ReactNode {
  const message = t('errors.noSuchPage');
  return (
    <>
      <PageTitle title={message} />
      <FailureState failure={new Failure(404, message)} />
    </>
  );
}

/** A browser never fetches a script again that it has once failed to, so only a reload helps. */
const scripts = defineStore(() => ({ hasMissedOne: false }));

/** Most often this tab asked for code during an outage, or for code that an upgrade has replaced. */
export function CrashPage(): ReactNode {
  const { state } = useSnapshot(connection());
  useEffect(() => {
    if (state === 'reconnecting') scripts().hasMissedOne = true;
    if (state === 'live' && scripts().hasMissedOne) location.reload();
  }, [state]);
  return (
    <FailureState
      failure={new Failure(500, t('errors.unexpected'))}
      onRetry={() => location.reload()}
    />
  );
}
