import type { ReactNode } from 'react';
import { type Location, Navigate, Outlet, ScrollRestoration } from 'react-router';
import { useSnapshot } from 'valtio';
import { useOwnPreferences } from '../api/preferences.ts';
import { useUser } from '../api/session.ts';
import { pageData } from '../api/stores.ts';
import { EditorHost } from '../features/editing/editor/EditorHost.tsx';
import { DirectoryWatcher } from '../sync/directory.ts';
import { TurnWatcher } from '../sync/turns.ts';
import { keyboard, showKeyboardHelp, useKeys } from '../ui/keyboard/shortcuts.ts';
import { lazyDialog, lazyPart } from '../ui/lazy-part.tsx';
import { ConnectionBanner } from './Connection.tsx';
import { LoginPrompt } from './LoginPrompt.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';

const LoginPage = lazyPart(
  async () => (await import('../features/people/auth/Login.tsx')).LoginPage,
);
const Invites = lazyPart(
  async () => (await import('../features/reviews/presence/Invites.tsx')).Invites,
);
const KeyboardHelp = lazyDialog(
  async () => (await import('./keyboard/KeyboardHelp.tsx')).KeyboardHelp,
);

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

function Dialogs(): ReactNode {
  const { showsHelp } = useSnapshot(keyboard(), { sync: true });
  useKeys({ help: showKeyboardHelp });
  return (
    <>
      <EditorHost />
      <LoginPrompt />
      {showsHelp && <KeyboardHelp />}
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
      <DirectoryWatcher />
      {user && <TurnWatcher user={user.id} />}
      <TopBar />
      <main>
        <Outlet />
      </main>
      {user && <Invites user={user.id} />}
      <Dialogs />
    </>
  );
}
