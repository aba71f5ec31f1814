import type { DepotInfo } from '../../contracts/repositories/depots.ts';

export function protectedBranchesOf(depot: DepotInfo): string[] {
  return depot.protectedBranches ?? [depot.defaultBranch];
}

const MAIN_LINES = [
  'main',
  'master',
  'trunk',
  'develop',
  'development',
  'dev',
  'default',
  'mainline',
  'stable',
];

/** The preferred branch if it exists, else the likeliest main line. */
export function chooseDefaultBranch(preferred: string, branches: readonly string[]): string {
  const usual = [preferred, ...MAIN_LINES].find((name) => branches.includes(name));
  // A name like `bugfix/typo` is a topic's.
  return usual ?? branches.find((name) => !name.includes('/')) ?? branches[0] ?? preferred;
}

/** The text with the `user:password@` of any URL in it taken out. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, '$1');
}

/** Seconds between a mirror's fetches. */
export const DEFAULT_INTERVAL = 300;

export interface SignIn {
  username: string;
  password: string;
  /** Over SSH: a private key, and the file in which hosts' keys are remembered. */
  deployKey?: { secret: string; knownHosts: string };
}

/** A repository elsewhere. Its address holds no secret, so messages may name it. */
export interface Remote {
  url: string;
  signIn: SignIn | null;
}

/** A "%" that starts no escape stands for itself. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Takes the credentials out of an HTTP address. In an SSH address, the user is no secret. */
export function remoteAt(address: string): Remote {
  const [, username, password = ''] = /^https?:\/\/([^/:]*)(?::([^/]*))?@/i.exec(address) ?? [];
  if (username === undefined) return { url: address, signIn: null };
  return {
    url: address.replace(/(:\/\/)[^/]*@/, '$1'),
    signIn: { username: unescaped(username), password: unescaped(password) },
  };
}

/** Git cannot have a branch or tag `a` beside `a/b`. */
export function namesClash(first: string, second: string): boolean {
  return first.startsWith(`${second}/`) || second.startsWith(`${first}/`);
}

export function isSshAddress(url: string): boolean {
  return /^(git\+)?ssh(\+git)?:\/\//i.test(url) || /^[^/]{2,}?:(?!\/\/)/.test(url);
}

/** Whether reaching it takes credentials: given ones, or over SSH the server's own key. */
export function needsCredentials({ url, signIn }: Remote): boolean {
  return signIn !== null || isSshAddress(url);
}
