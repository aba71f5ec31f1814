// The developer's own clone, worked with their own Git and its configuration.
import { execFile } from 'node:child_process';
import { hasCode } from '../../core/errors.ts';
import { Failure } from './failure.ts';
import { authorization, type Login } from './logins.ts';

interface Outcome {
  ok: boolean;
  stdout: string;
  stderr: string;
}

function attempt(args: readonly string[], env = {}): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    execFile('git', args, { env: { ...process.env, ...env } }, (error, stdout, stderr) => {
      if (hasCode(error, 'ENOENT')) reject(new Failure('usage', 'There is no git on the PATH.'));
      else resolve({ ok: !error, stdout: stdout.trim(), stderr: stderr.trim() });
    });
  });
}

/** Git's output, or null if it exits with a failure. */
export async function ask(...args: string[]): Promise<string | null> {
  const { ok, stdout } = await attempt(args);
  return ok ? stdout : null;
}

export async function git(...args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await attempt(args);
  if (!ok) throw new Failure('refused', stderr);
  return stdout;
}

/** Pushes or fetches. The token travels in the environment, where `ps` does not show it. */
export function exchange(login: Login, ...args: string[]): Promise<Outcome> {
  const index = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return attempt(args, {
    GIT_CONFIG_COUNT: `${index + 1}`,
    [`GIT_CONFIG_KEY_${index}`]: `http.${login.server}/.extraHeader`,
    [`GIT_CONFIG_VALUE_${index}`]: `Authorization: ${authorization(login)}`,
    GIT_TERMINAL_PROMPT: '0',
  });
}

export function cloneUrl({ server }: Login, depot: string): string {
  return `${server}/git/${encodeURIComponent(depot)}.git`;
}

export async function checkInClone(): Promise<void> {
  if ((await ask('rev-parse', '--is-inside-work-tree')) === 'true') return;
  throw new Failure('usage', 'Run this in a Git clone.');
}

/** The URLs of the clone's remotes, without credentials. Empty outside a clone. */
export async function remoteUrls(): Promise<string[]> {
  const lines = (await ask('config', '--get-regexp', '^remote\\..*\\.url$')) ?? '';
  return [...lines.matchAll(/^\S+ (.+)$/gm)].map(([, url = '']) =>
    URL.canParse(url) ? Object.assign(new URL(url), { username: '', password: '' }).href : url,
  );
}

/** The depot that a remote points to. Failing that, the depot with the remote repository's name. */
export function depotAmong({ server }: Login, remotes: readonly string[]): string | null {
  const remote = remotes.find((url) => url.startsWith(`${server}/git/`)) ?? remotes[0];
  const name = remote && /([^/:]+?)(\.git)?\/*$/.exec(remote)?.[1];
  return name ? decodeURIComponent(name) : null;
}

/** Null on a detached head. */
export function currentBranch(): Promise<string | null> {
  return ask('symbolic-ref', '--quiet', '--short', 'HEAD');
}

/** Ties a branch to its review, so that an amended or rebased commit still finds it. */
export async function rememberReview(login: Login, branch: string, id: number): Promise<void> {
  await git('config', `branch.${branch}.waggleReview`, reviewUrl(login, id));
}

export async function branchesWithReviews(): Promise<string[]> {
  const keys = await ask('config', '--name-only', '--get-regexp', '^branch\\..*\\.wagglereview$');
  return [...(keys ?? '').matchAll(/^branch\.(.+)\.wagglereview$/gm)].map(([, name = '']) => name);
}

export async function rememberedReview(login: Login, branch: string): Promise<number | null> {
  const url = await ask('config', `branch.${branch}.waggleReview`);
  const id = Number(url?.split('/').at(-1));
  return url === reviewUrl(login, id) ? id : null;
}

export function reviewUrl({ server }: Login, id: number): string {
  return `${server}/reviews/${id}`;
}

export async function contains(head: string, commit: string): Promise<boolean> {
  return (await ask('merge-base', '--is-ancestor', commit, head)) !== null;
}

/** The commits that a branch has been at, newest first. */
export async function formerTips(branch: string): Promise<string[]> {
  const tips = await ask('rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--');
  return tips ? tips.split('\n') : [];
}

export async function messagesIn(range: string): Promise<string[]> {
  const log = await git('log', '-z', '--format=%B', range);
  return log.split('\0').map((message) => message.trim());
}
