import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import { session } from '../api/session.ts';
import { lazyDialog } from '../ui/lazy-part.tsx';

const LoginDialog = lazyDialog(
  async () => (await import('../features/people/auth/Login.tsx')).LoginDialog,
);

/** Opens the login dialog when something asks for it. */
export function LoginPrompt(): ReactNode {
  return useSnapshot(session()).prompt !== null && <LoginDialog />;
}
