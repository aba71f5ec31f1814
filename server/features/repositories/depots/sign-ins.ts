import { join } from 'node:path';
import type { SignIn } from '../../../../models/rules/repositories/depots.ts';
import type { App } from '../../../core/context.ts';

/** Encrypts the credentials for a depot's source or upstream. */
export async function sealSignIn(
  app: App,
  depot: string,
  signIn: SignIn | null,
): Promise<string | null> {
  return signIn && app.secrets.seal(`remote:${depot}`, JSON.stringify(signIn));
}

export async function openSignIn(
  app: App,
  depot: string,
  sealed: string | null,
): Promise<SignIn | null> {
  const signIn: SignIn | null = sealed
    ? JSON.parse(app.secrets.open(`remote:${depot}`, sealed))
    : null;
  // The data folder may have moved since.
  return signIn?.deployKey ? signInByKey(app, signIn.deployKey.secret) : signIn;
}

export function signInByKey({ settings }: App, secret: string): SignIn {
  const knownHosts = join(settings.data, 'known_hosts');
  return { username: '', password: '', deployKey: { secret, knownHosts } };
}
