import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { setSessionInAllTabs } from '../../../api/login.ts';
import { StandalonePage } from '../../../ui/Page.tsx';
import { LoadingState, Problem } from '../../../ui/States.tsx';
import { returnPath } from '../sign-on/oidc-redirect.ts';

/** Where an OpenID Connect provider sends the browser back to. */
export function OidcPage(): ReactNode {
  const { search: query } = useLocation();
  const navigate = useNavigate();
  const [problem, setProblem] = useState<string | null>(null);
  const isSent = useRef(false);

  useEffect(() => {
    // The code in the query works only once.
    if (isSent.current) return;
    isSent.current = true;
    call('POST /session/oidc/finish', { body: { query } })
      .then(setSessionInAllTabs)
      .then(() => navigate(returnPath(), { replace: true }))
      .catch((error: unknown) => setProblem(asFailure(error).message));
  }, [query, navigate]);

  if (problem === null) {
    return (
      <StandalonePage title={t('signOn.returning')}>
        <LoadingState />
      </StandalonePage>
    );
  }
  return (
    <StandalonePage title={t('signOn.failed')}>
      <Problem>{problem}</Problem>
      <Button component={Link} to={returnPath()} replace w="fit-content">
        {t('signOn.back')}
      </Button>
    </StandalonePage>
  );
}
