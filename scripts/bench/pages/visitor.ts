import { setTimeout as sleep } from 'node:timers/promises';
import { type BrowserContext, chromium } from '@playwright/test';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import { ensureChromium } from '../../chromium.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { CHANGED, REMARK } from './repository.ts';
import type { Site } from './site.ts';
import { type Sight, Stopwatch } from './stopwatch.ts';

/** Lets a page's background work finish, so that it does not count against the next page. */
const REST_MS = 1000;

/** A reviewer with a browser of their own. Its profile is on disk, as a person's is. */
export class Visitor {
  readonly site: Site;
  readonly #browser: BrowserContext;

  private constructor(site: Site, browser: BrowserContext) {
    this.site = site;
    this.#browser = browser;
  }

  static async of(site: Site, lifetime: Lifetime): Promise<Visitor> {
    const browser = await chromium.launchPersistentContext(await scratchFolder(lifetime), {
      executablePath: ensureChromium(),
      args: ['--disable-gpu'],
      viewport: { width: 1440, height: 900 },
    });
    lifetime.onEnd(() => browser.close());
    await site.signIn(browser);
    return new Visitor(site, browser);
  }

  get diff(): Sight[] {
    return [[this.site.selectors.addedLine, CHANGED]];
  }

  get diffAndThreads(): Sight[] {
    return [...this.diff, [this.site.selectors.comment, REMARK]];
  }

  /** Does something in a new tab. */
  async visit<Result>(act: (stopwatch: Stopwatch) => Promise<Result>): Promise<Result> {
    const page = await this.#browser.newPage();
    const stopwatch = await Stopwatch.on(page);
    await this.rest();
    const result = await act(stopwatch);
    await page.close();
    return result;
  }

  /** Stays until the page has loaded, so that all of it is in the browser's cache. */
  async readThrough(url: string): Promise<void> {
    await this.visit(async ({ page }) => {
      await page.goto(url, { timeout: 120_000 });
      await this.rest();
    });
  }

  rest(): Promise<void> {
    return sleep(REST_MS);
  }
}
