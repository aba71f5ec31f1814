import type { BrowserContext, Locator, Page } from '@playwright/test';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { type Account, startWaggle, type Waggle } from '../../harness/waggle.ts';
import type { Change, Repository } from './repository.ts';
import type { Site } from './site.ts';

export class WaggleSite implements Site {
  readonly name = 'Waggle';
  readonly addresses: Site['addresses'];
  readonly selectors = {
    addedLine: '[data-row] [data-kind="add"]',
    comment: '[data-row] article',
    listed: 'main a[href^="/reviews/"]',
    entry: 'main tbody tr',
    revision: 'main tbody tr',
    blame: '[data-line] a[href*="/changes/"]',
  };
  readonly stepToLastFile = 'scrollTo(0, document.documentElement.scrollHeight)';
  /** An earlier click of a person's is played back at the same moment. */
  readonly askForCommentBox = `'ready' in document.body.dataset &&
    (document.querySelector('[data-row] button[aria-label^="Comment on"]').click(), true)`;
  readonly server: Waggle;
  readonly author: Account;
  readonly #reviewer: Account;
  readonly #repository: Repository;

  private constructor(server: Waggle, author: Account, reviewer: Account, repository: Repository) {
    this.server = server;
    this.author = author;
    this.#reviewer = reviewer;
    this.#repository = repository;
    const { url } = author;
    this.addresses = {
      reviews: `${url}/reviews`,
      home: `${url}/`,
      files: `${url}/files/express/main`,
    };
  }

  static async start(lifetime: Lifetime, repository: Repository): Promise<WaggleSite> {
    const server = await startWaggle(lifetime);
    const { admin } = server;
    const [author, reviewer] = [await admin.addUser('author'), await admin.addUser('reviewer')];
    const site = new WaggleSite(server, author, reviewer, repository);
    await admin.call('POST', 'depots', { name: 'express' });
    await repository.git('push', site.remote, 'main');
    return site;
  }

  get remote(): string {
    const { url, user: username, token: password } = this.author;
    return Object.assign(new URL(`${url}/git/express.git`), { username, password }).href;
  }

  async propose({ branch, remarks }: Change): Promise<string> {
    const printed = await this.#repository.git(
      'push',
      '-o',
      'reviewer=reviewer',
      this.remote,
      `${branch}:refs/for/main`,
    );
    const [review] = /reviews\/\d+/.exec(printed) ?? [];
    if (!review) throw new Error(`The push made no review: ${printed}`);
    for (const { path, line, body } of remarks) {
      const context = { file: `//express/main/${path}`, rightLine: line, version: 1 };
      await this.author.call('POST', `${review}/comments`, { body, context });
    }
    return `${this.author.url}/${review}`;
  }

  async signIn(browser: BrowserContext): Promise<void> {
    const { url, user: username, password } = this.#reviewer;
    await browser.request.post(`${url}/api/v11/session`, { data: { username, password } });
  }

  linkToReview(page: Page, title: string): Promise<Locator> {
    return Promise.resolve(page.getByRole('link', { name: title, exact: true }));
  }

  historyButton(page: Page): Locator {
    return page.getByRole('link', { name: 'History' });
  }

  annotateButton(page: Page): Locator {
    return page.getByRole('radiogroup').getByText('Annotate');
  }
}
