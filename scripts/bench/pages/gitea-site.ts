import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chown, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { BrowserContext, Locator, Page } from '@playwright/test';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { findProgram } from '../../../server/core/programs.ts';
import { freePort, scratchFolder, startProgram, untilAnswering } from '../../harness/processes.ts';
import type { Change, Repository } from './repository.ts';
import type { Site } from './site.ts';

const PASSWORD = randomUUID();
const REPOSITORY = 'author/express';

/** Gitea refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;

/** Its defaults, but for what it would ask of other hosts. */
function settingsFor(port: number): string {
  return `
${NOBODY ? 'RUN_USER = nobody' : ''}
[security]
INSTALL_LOCK = true
[database]
DB_TYPE = sqlite3
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
`;
}

async function startGitea(lifetime: Lifetime): Promise<string> {
  const gitea = process.env.GITEA_BIN ?? findProgram(['gitea']);
  if (!gitea) throw new Error('This suite needs Gitea: put it on the PATH, or set GITEA_BIN.');
  const home = await scratchFolder(lifetime);
  const port = await freePort();
  const settings = join(home, 'app.ini');
  await writeFile(settings, settingsFor(port));
  if (NOBODY) for (const path of [home, settings]) await chown(path, NOBODY.uid, NOBODY.gid);

  const env = { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home };
  const options = { cwd: home, env: NOBODY ? { ...env, USER: 'nobody' } : env, ...NOBODY };
  const run = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(gitea, ['--config', settings, ...args], options);
  await run('migrate');
  for (const user of ['author', 'reviewer']) {
    const account = ['--username', user, '--password', PASSWORD, '--email', `${user}@example.com`];
    await run('admin', 'user', 'create', ...account, '--must-change-password=false');
  }
  startProgram(lifetime, [gitea, '--config', settings, 'web'], options);
  const url = `http://127.0.0.1:${port}`;
  await untilAnswering(`${url}/api/healthz`);
  return url;
}

export class GiteaSite implements Site {
  readonly name = 'Gitea';
  readonly addresses: Site['addresses'];
  readonly selectors = {
    addedLine: 'tr.add-code',
    comment: '.comment-code-cloud .render-content',
    listed: '#issue-list a',
    entry: '.repo-file-cell.name',
    revision: '#commits-table tbody tr',
    blame: '.blame-message',
  };
  /** It shows 100 files, and 100 more on each click. */
  readonly stepToLastFile = `
    const more = document.querySelector('#diff-show-more-files');
    if (!more) scrollTo(0, document.documentElement.scrollHeight);
    else if (!more.matches('.disabled')) more.click();`;
  /** Its handler cancels the click. Until its script has started, nothing does. */
  readonly askForCommentBox = `!document.querySelector('.add-code-comment')
    .dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }))`;
  readonly #url: string;
  readonly #repository: Repository;

  private constructor(url: string, repository: Repository) {
    this.#url = url;
    this.#repository = repository;
    const reviews = `${url}/${REPOSITORY}/pulls`;
    this.addresses = { reviews, home: reviews, files: `${url}/${REPOSITORY}` };
  }

  static async start(lifetime: Lifetime, repository: Repository): Promise<GiteaSite> {
    const site = new GiteaSite(await startGitea(lifetime), repository);
    await site.#post('author', 'user/repos', { name: 'express', default_branch: 'main' });
    await site.#push('main');
    return site;
  }

  async #post<Reply>(user: string, path: string, body: object): Promise<Reply> {
    const response = await fetch(`${this.#url}/api/v1/${path}`, {
      method: 'POST',
      headers: {
        Authorization: `Basic ${btoa(`${user}:${PASSWORD}`)}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async #push(branch: string): Promise<void> {
    const remote = new URL(`${this.#url}/${REPOSITORY}.git`);
    Object.assign(remote, { username: 'author', password: PASSWORD });
    await this.#repository.git('push', remote.href, branch);
  }

  async propose({ branch, remarks }: Change): Promise<string> {
    await this.#push(branch);
    const pulls = `repos/${REPOSITORY}/pulls`;
    const request = { head: branch, base: 'main', title: branch };
    const { number } = await this.#post<{ number: number }>('author', pulls, request);
    const comments = remarks.map(({ path, line, body }) => ({ path, new_position: line, body }));
    if (comments.length > 0) {
      await this.#post('author', `${pulls}/${number}/reviews`, { event: 'COMMENT', comments });
    }
    return `${this.addresses.reviews}/${number}/files`;
  }

  async signIn(browser: BrowserContext): Promise<void> {
    const form = { user_name: 'reviewer', password: PASSWORD };
    await browser.request.post(`${this.#url}/user/login`, { form });
  }

  /** Its own link leads to the conversation, from where the diffs would take a second click. */
  async linkToReview(page: Page, title: string): Promise<Locator> {
    const link = page.getByRole('link', { name: title, exact: true }).first();
    await link.evaluate((anchor: HTMLAnchorElement) => {
      anchor.href += '/files';
    });
    return link;
  }

  historyButton(page: Page): Locator {
    return page.getByRole('link', { name: 'History', exact: true }).first();
  }

  annotateButton(page: Page): Locator {
    return page.getByRole('link', { name: 'Blame', exact: true });
  }
}
