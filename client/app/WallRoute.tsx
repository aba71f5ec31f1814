import { useWindowEvent } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { displaySecretIn } from '../../models/rules/feeds/wall.ts';
import { currentPage } from '../api/base-path.ts';
import { useUser } from '../api/session.ts';
import { pageData } from '../api/stores.ts';
import { useDisplayCookie } from '../features/feeds/wall/display-cookie.ts';
import { useReloadOnUpgrade } from '../features/feeds/wall/use-upgrades.ts';
import { WallPage } from '../features/feeds/wall/WallPage.tsx';
import { LoginPage } from '../features/people/auth/Login.tsx';
import { LoginPrompt } from './LoginPrompt.tsx';

/** The wall has no top bar, and a display link opens it without a login. */
export function WallRoute(): ReactNode {
  const user = useUser();
  useReloadOnUpgrade();
  useDisplayCookie();
  // A new hash does not reload the page, but the socket still uses the old display secret.
  useWindowEvent('hashchange', () => {
    if (displaySecretIn(currentPage()) !== pageData().displaySecret) location.reload();
  });

  const { needsSetup, security } = pageData().config;
  if (needsSetup) return <Navigate to="/setup" replace />;
  if (security.require_login && !user && pageData().displaySecret === null) return <LoginPage />;
  return (
    <>
      <WallPage />
      {pageData().displaySecret === null && <LoginPrompt />}
    </>
  );
}
