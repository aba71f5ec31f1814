// Runs the commands that talk to another machine.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Remote } from '../../../models/rules/repositories/depots.ts';
import { Unavailable } from '../../core/errors.ts';
import type { Git } from './git.ts';

const KEPT_OUTPUT = 20_000;

/** `printf` is part of the shell, so no process gets the password as an argument. */
const CREDENTIAL_HELPER = `!answer() {
  [ "$1" = get ] && printf 'username=%s\\npassword=%s\\n' "$REMOTE_USERNAME" "$REMOTE_PASSWORD"
}; answer`;

/** ssh reads a key only from a file, which lasts as long as the command. A host's first key is trusted. */
const SSH_WITH_KEY = `with_key() {
  file=$(mktemp) || exit 255
  trap 'rm -f "$file"' EXIT
  trap 'exit 255' TERM
  printf '%s\\n' "$REMOTE_KEY" >"$file"
  ssh -i "$file" -o IdentitiesOnly=yes -o BatchMode=yes -o StrictHostKeyChecking=accept-new \\
    -o "UserKnownHostsFile=\\"$KNOWN_HOSTS\\"" "$@"
}; with_key`;

/** Git offers the credentials to the remote's own host, and to none that it redirects to. */
export function signInEnvironment({ url, signIn }: Remote): NodeJS.ProcessEnv {
  if (signIn?.deployKey) {
    const { secret: REMOTE_KEY, knownHosts: KNOWN_HOSTS } = signIn.deployKey;
    return { GIT_SSH_COMMAND: SSH_WITH_KEY, GIT_SSH_VARIANT: 'ssh', REMOTE_KEY, KNOWN_HOSTS };
  }
  if (!signIn || !URL.canParse(url)) return {};
  return {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `credential.${new URL(url).origin}.helper`,
    GIT_CONFIG_VALUE_0: CREDENTIAL_HELPER,
    REMOTE_USERNAME: signIn.username,
    REMOTE_PASSWORD: signIn.password,
  };
}

/** Masks the credentials in a remote's output, which may echo them and is shown to users. */
export function withoutSignIn({ signIn }: Remote, said: string): string {
  if (!signIn || signIn.deployKey) return said;
  const { username, password } = signIn;
  // Some hosts take a token in place of the user name.
  const secrets = [Buffer.from(`${username}:${password}`).toString('base64'), password || username];
  return secrets.filter(Boolean).reduce((rest, secret) => rest.replaceAll(secret, '•••'), said);
}

export interface Connection {
  remote: Remote;
  /** How long the remote may stay silent. */
  idleTimeoutSeconds: number;
  signal?: AbortSignal;
}

export interface RemoteResult {
  ok: boolean;
  output: string;
  errors: string;
}

export function silence({ remote, idleTimeoutSeconds }: Connection): Unavailable {
  return new Unavailable(`The upstream ${remote.url} did not answer for ${idleTimeoutSeconds} s.`);
}

/** Kills the process group, since Git's helper holds the connection and would outlive Git alone. */
function endGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid);
  } catch {
    // The group has exited already.
  }
}

export async function runRemote(
  git: Git,
  connection: Connection,
  args: readonly string[],
  input = '',
): Promise<RemoteResult> {
  const { remote, idleTimeoutSeconds, signal } = connection;
  signal?.throwIfAborted();
  const child = git.spawn(args, { env: signInEnvironment(remote), detached: true });
  child.stdin.end(input);

  let isSilent = false;
  const end = (): void => endGroup(child.pid);
  const timer = setTimeout(() => {
    isSilent = true;
    end();
  }, idleTimeoutSeconds * 1000);
  signal?.addEventListener('abort', end);

  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    errors = (errors + chunk).slice(-KEPT_OUTPUT);
    timer.refresh();
  });
  try {
    const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    signal?.throwIfAborted();
    if (isSilent) throw silence(connection);
    return { ok: code === 0, output, errors };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', end);
  }
}

const SIGN_IN_PROBLEMS: [RegExp, string][] = [
  [/could not read (Username|Password)/, 'it asks for a user name and a password or token'],
  [/^Authentication failed/, 'it did not accept the user name and password'],
  [/returned error: 403/, 'it does not allow that for this account (status 403)'],
];

/** Git says only that it could not read from the remote, after ssh has said why. */
const SSH_PROBLEMS: [RegExp, string][] = [
  [
    /Permission denied \(.*publickey/,
    "it did not accept Waggle's key. Add that there as a deploy key, with write access",
  ],
  [
    /HOST IDENTIFICATION HAS CHANGED/,
    'its host key has changed. If that is right, take its line out of known_hosts',
  ],
];

/** Git's own reason for a failure. */
export function reasonIn(errors: string): string {
  const [, ofSsh] = SSH_PROBLEMS.find(([pattern]) => pattern.test(errors)) ?? [];
  const beforeGit = ofSsh ?? /^(?:ssh|ERROR|Waggle): (.*?)\.?\r?$/m.exec(errors)?.[1];
  if (beforeGit) return beforeGit;
  const reason = /^(?:fatal|error): (.*)$/m.exec(errors)?.[1] ?? 'Git gave no reason';
  const [, known] = SIGN_IN_PROBLEMS.find(([pattern]) => pattern.test(reason)) ?? [];
  return known ?? reason.replace(/^unable to access '[^']*': /, '').replace(/\.$/, '');
}

const PROGRESS = /\d+% \(\d+\/\d+\)|^(Enumerating objects|Total \d)/;
const MAX_QUOTE = 500;

/** The remote's own output, such as a hook's, as a sentence to add to a message. */
function quoteFrom(errors: string): string {
  const lines = [...errors.matchAll(/^remote: (.*)$/gm)].map(([, line = '']) => line.trim());
  const said = lines.filter((line) => line && !PROGRESS.test(line)).join(' ');
  return said && ` It said: ${said.replace(/\p{Cc}/gu, ' ')}`;
}

/** `lead` is the start of a sentence, which the reason ends. */
export function explain(remote: Remote, lead: string, reason: string, errors: string): string {
  const quote = withoutSignIn(remote, quoteFrom(errors)).slice(0, MAX_QUOTE);
  return `${lead}: ${withoutSignIn(remote, reason)}.${quote}`;
}
