// Starting a renderer, and fetching and compiling the app, is a third of what a page costs.
// So a window is wiped after its test, and serves the next one that visits the same server.
import type { Browser, BrowserContextOptions, Page } from '@playwright/test';

export type WindowOptions = BrowserContextOptions & { waitsForApp?: boolean };

/** Failed requests are logged as errors too, and some tests cause them on purpose. */
const EXPECTED_NOISE = /Failed to load resource|WebSocket (connection to|is already in CLOSING)/;
/** Firefox reports a socket that fails or is cut as an uncaught error. */
const LOST_SOCKET = /connection to (the server at )?ws:/;

/** These methods change a page for good, so its window cannot be reused. */
const LASTING_CALLS = ['addInitScript', 'routeWebSocket'];

/** A page that the server has rendered loads before the app has started. */
const READY = ':root:not(:has(#app)), body[data-ready]';

const spare: BrowserWindow[] = [];

/** A page with cookies and storage of its own. */
export class BrowserWindow {
  readonly page: Page;
  readonly #url: string;
  #isReusable: boolean;
  errors: string[] = [];

  private constructor(page: Page, url: string, options?: WindowOptions) {
    const { waitsForApp = true } = options ?? {};
    this.page = page;
    this.#url = url;
    this.#isReusable = !options;

    page.context().on('weberror', (error) => {
      const { message } = error.error();
      if (!LOST_SOCKET.test(message)) this.errors.push(message);
    });
    page.context().on('console', (message) => {
      const isUnexpected = message.type() === 'error' && !EXPECTED_NOISE.test(message.text());
      if (isUnexpected) this.errors.push(message.text());
    });
    for (const name of ['goto', 'reload']) {
      const load = page[name].bind(page);
      page[name] = async (...args) => {
        const response = await load(...args);
        if (waitsForApp) await page.locator(READY).waitFor({ state: 'attached' });
        return response;
      };
    }
    for (const name of LASTING_CALLS) {
      const call = page[name].bind(page);
      page[name] = (...args) => {
        this.#isReusable = false;
        return call(...args);
      };
    }
  }

  /** With `options`, the window is a new one, whose cache is empty. */
  static async open(browser: Browser, url: string, options?: WindowOptions) {
    const at = options ? -1 : spare.findLastIndex((window) => window.#url === url);
    if (at >= 0) return spare.splice(at, 1)[0];
    const context = await browser.newContext({ baseURL: url, ...options });
    return new BrowserWindow(await context.newPage(), url, options);
  }

  async release() {
    // Wiping fails if the test has closed the page or stopped its server.
    const isWiped =
      this.#isReusable &&
      (await this.#wipe().then(
        () => true,
        () => false,
      ));
    if (isWiped) spare.push(this);
    else await this.close();
  }

  close() {
    return this.page.context().close();
  }

  async #wipe() {
    const { page } = this;
    const context = page.context();
    for (const tab of context.pages()) if (tab !== page) await tab.close();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await context.setOffline(false);
    // A page of the same site keeps the renderer, with its compiled code.
    await page.goto('/healthz');
    await page.mouse.move(-1, -1);
    await page.evaluate(() => sessionStorage.clear());

    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.clearDataForOrigin', { origin: this.#url, storageTypes: 'all' });
    await devtools.send('Page.resetNavigationHistory');
    await devtools.detach();
    await context.clearCookies();
    this.errors = [];
  }
}
