import { Button, Divider } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { Problem } from '../../../ui/States.tsx';
import { redirectToProvider } from '../sign-on/oidc-redirect.ts';

/** A provider that is down is named here, above the password form that still works. */
export function OidcButton({ name }: { name: string }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  function start(): void {
    setBusy(true);
    setProblem(null);
    call('POST /session/oidc', {})
      .then(redirectToProvider, (error: unknown) => setProblem(asFailure(error).message))
      .finally(() => setBusy(false));
  }

  return (
    <>
      {problem && <Problem>{problem}</Problem>}
      <Button fullWidth loading={isBusy} onClick={start}>
        {t('signOn.logInWith', { name })}
      </Button>
      <Divider label={t('signOn.or')} />
    </>
  );
}
