import { useWindowEvent } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { displaySecretIn } from '../../models/rules/feeds/wall.ts';
import { currentPage } from '../api/base-path.ts';
import { useUser } from '../api/session.ts';
import { pageData } from '../api/stores.ts';
import { useDisplayCookie } from '../features/feeds/wall/display-cookie.ts';
import { useAnnounceReady } from '../features/feeds/wall/framed.ts';
import { Upgrades } from '../features/feeds/wall/Upgrades.tsx';
import { WallPage } from '../features/feeds/wall/WallPage.tsx';
import { LoginPage } from '../features/people/auth/Login.tsx';
import { LoginPrompt } from './LoginPrompt.tsx';

function Content(): ReactNode {
  const user = useUser();
  const { config, displaySecret } = pageData();
  const needsLogin = config.security.require_login && !user && displaySecret === null;
  useAnnounceReady(Boolean(needsLogin));
  if (config.needsSetup) return <Navigate to="/setup" replace />;
  if (needsLogin) return <LoginPage />;
  return (
    <>
      <WallPage />
      {displaySecret === null && <LoginPrompt />}
    </>
  );
}

/** The wall has no top bar, and a display link opens it without a login. */
export function WallRoute(): ReactNode {
  useDisplayCookie();
  // A new hash does not reload the page, but the socket still uses the old display secret.
  useWindowEvent('hashchange', () => {
    if (displaySecretIn(currentPage()) !== pageData().displaySecret) location.reload();
  });
  return (
    <Upgrades>
      <Content />
    </Upgrades>
  );
}
