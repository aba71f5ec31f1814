import type { BrowserContext, Locator, Page } from '@playwright/test';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { GITEA_PASSWORD, startGitea } from '../../harness/gitea.ts';
import type { Change, Repository } from './repository.ts';
import type { Site } from './site.ts';

const REPOSITORY = 'author/express';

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
        Authorization: `Basic ${btoa(`${user}:${GITEA_PASSWORD}`)}`,
        'Content-Type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async #push(branch: string): Promise<void> {
    const remote = new URL(`${this.#url}/${REPOSITORY}.git`);
    Object.assign(remote, { username: 'author', password: GITEA_PASSWORD });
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
    const form = { user_name: 'reviewer', password: GITEA_PASSWORD };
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
