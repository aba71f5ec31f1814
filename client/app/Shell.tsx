import type { ReactNode } from 'react';
import { type Location, Navigate, Outlet, ScrollRestoration } from 'react-router';
import { useOwnPreferences } from '../api/preferences.ts';
import { useUser } from '../api/session.ts';
import { pageData } from '../api/stores.ts';
import { LoginDialog, LoginPage } from '../features/people/auth/Login.tsx';
import { DirectoryWatcher } from '../sync/directory.ts';
import { TurnWatcher } from '../sync/turns.ts';
import { ConnectionBanner } from './Connection.tsx';
import { KeyboardHelp } from './keyboard/KeyboardHelp.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';

/** Every full page load has the key `default`, so those are told apart by URL. */
function visitOf({ key, pathname, search, hash }: Location): string {
  return key === 'default' ? pathname + search + hash : key;
}

export function Root(): ReactNode {
  return (
    <>
      <Outlet />
      <Notices />
      <ConnectionBanner />
      <ScrollRestoration getKey={visitOf} />
    </>
  );
}

export function Shell(): ReactNode {
  const user = useUser();
  useOwnPreferences();
  const { needsSetup, security } = pageData().config;
  if (needsSetup) return <Navigate to="/setup" replace />;
  if (security.require_login && !user) return <LoginPage />;
  return (
    <>
      {user ? <TurnWatcher user={user.id} /> : <DirectoryWatcher />}
      <TopBar />
      <main>
        <Outlet />
      </main>
      <LoginDialog />
      <KeyboardHelp />
    </>
  );
}
