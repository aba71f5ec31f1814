// Loading the app costs as much as a short test, and starting a renderer as much again. So a window
// outlives its test: with its app running if the test has left no trace there, and else wiped.
import type { Browser, BrowserContextOptions, Page } from '@playwright/test';
import { FACTS_COOKIE } from '../models/rules/rendering.ts';
import { arrive, leave } from '../scripts/screens/navigation.ts';
import type { Person } from '../server/testing/person.ts';

export type WindowOptions = BrowserContextOptions & {
  start?: 'loaded' | 'new';
  waitsForApp?: boolean;
};

const VIEWPORT = { width: 1280, height: 800 };

/** Failed requests are logged as errors too, and some tests cause them on purpose. */
const EXPECTED_NOISE = /Failed to load resource|WebSocket (connection to|is already in CLOSING)/;
/** Firefox reports a socket that fails or is cut as an uncaught error. */
const LOST_SOCKET = /connection to (the server at )?ws:/;

/** A page that the server has rendered loads before the app has started. */
const READY = ':root:not(:has(#app)), body[data-ready]';

/** The people who come back in other tests. */
const REGULARS = [null, 'admin', 'author', 'reviewer'];

/** Stored keys that the app reads anew for each page, so that removing them is enough. */
const PAGE_KEYS =
  /^(draft |diff\.|activity\.|jobs\.|projects\.|swarm\.|waggle\.(diff\.|editor|facts))/;

/** Runs in the browser, on the blank page. Returns false if a trace of the test remains. */
function tidy(pageKeys: RegExp) {
  const notices = document.querySelectorAll<HTMLElement>('[role][data-kind] > button');
  for (const dismiss of notices) dismiss.click();
  // Monaco leaves empty alerts behind.
  document.querySelector('.monaco-aria-container')?.remove();
  for (const key of Object.keys(localStorage)) if (pageKeys.test(key)) localStorage.removeItem(key);
  return (
    document.querySelector('header [data-state="live"]') !== null &&
    document.querySelector('[role="dialog"]') === null &&
    // A user's preferences are a copy of the server's.
    Object.keys(localStorage).every((key) => /^waggle\.preferences:./.test(key))
  );
}

/** Runs in the browser. After an outage the app forgets every list and reply that it has kept. */
async function reconnect() {
  for (const [event, state] of [
    ['offline', 'reconnecting'],
    ['online', 'live'],
  ]) {
    dispatchEvent(new Event(event));
    // A window that does not come back is wiped.
    for (let frame = 0; frame < 300; frame++) {
      if (document.querySelector(`header [data-state="${state}"]`)) break;
      await new Promise(requestAnimationFrame);
    }
  }
}

/** Runs in the browser. The app then fetches a dialog when it is opened, and not all of them ahead. */
function saveData() {
  Object.defineProperty(navigator, 'connection', { value: { saveData: true }, configurable: true });
}

/** Windows whose app waits on the blank page, logged in. There is one at most for each person. */
const running = new Map<string, BrowserWindow>();
const wiped: BrowserWindow[] = [];

const keyOf = ({ url, id }: Person) => `${url} ${id}`;

/** A page with cookies and storage of its own. */
export class BrowserWindow {
  readonly page: Page;
  errors: string[] = [];
  #person: Person;
  #waitsForApp = true;
  #isReusable = true;
  #isRunning = false;
  /** A page never fetches a script again that it has once failed to. */
  #lacksScript = false;
  /** The cookies that it had once it was logged in. */
  #session = '';
  #initScripts: { dispose(): Promise<void> }[] = [];

  private constructor(page: Page) {
    this.page = page;
    page.context().on('weberror', (error) => {
      const { message } = error.error();
      if (!LOST_SOCKET.test(message)) this.errors.push(message);
    });
    page.context().on('console', (message) => {
      const isUnexpected = message.type() === 'error' && !EXPECTED_NOISE.test(message.text());
      if (isUnexpected) this.errors.push(message.text());
    });
    page.on('requestfailed', (request) => {
      this.#lacksScript ||= request.resourceType() === 'script';
    });
    page.on('domcontentloaded', () => {
      this.#lacksScript = false;
    });
    for (const name of ['goto', 'reload']) {
      const load = page[name].bind(page);
      page[name] = async (...args) => {
        const response = await load(...args);
        if (this.#waitsForApp) await page.locator(READY).waitFor({ state: 'attached' });
        return response;
      };
    }
    const addInitScript = page.addInitScript.bind(page);
    page.addInitScript = async (...args) => {
      this.#initScripts.push(await addInitScript(...args));
      return this.#initScripts.at(-1);
    };
    // This one cannot be undone.
    const routeWebSocket = page.routeWebSocket.bind(page);
    page.routeWebSocket = (...args) => {
      this.#isReusable = false;
      return routeWebSocket(...args);
    };
  }

  /** The cheapest window that the options allow. */
  static async take(browser: Browser, person: Person, options: WindowOptions = {}) {
    const { start, waitsForApp = true, viewport = VIEWPORT, colorScheme, ...lasting } = options;
    const isOrdinary = Object.keys(lasting).length === 0;
    let window: BrowserWindow | undefined;
    if (isOrdinary && !start) window = await BrowserWindow.#takeRunning(person);
    if (isOrdinary && start !== 'new') window ??= BrowserWindow.#takeWiped(person);
    if (!window) {
      const context = await browser.newContext({ baseURL: person.url, viewport, ...lasting });
      if (start !== 'new') await context.addInitScript(saveData);
      window = new BrowserWindow(await context.newPage());
    }
    window.#person = person;
    window.#waitsForApp = waitsForApp;
    window.#isReusable = isOrdinary;
    const { width, height } = window.page.viewportSize();
    if (width !== viewport.width || height !== viewport.height) {
      await window.page.setViewportSize(viewport);
    }
    if (colorScheme) await window.page.emulateMedia({ colorScheme });
    return window;
  }

  /** Closes the windows that wait for a server which is about to stop. */
  static async closeAllOf(url: string) {
    for (const [key, window] of running) {
      if (window.#person.url === url && running.delete(key)) await window.close();
    }
  }

  static async #takeRunning(person: Person) {
    const window = running.get(keyOf(person));
    running.delete(keyOf(person));
    // Another test may have stopped its server meanwhile.
    if (!window || (await window.page.evaluate(tidy, PAGE_KEYS))) return window;
    await window.#wipe();
    return window;
  }

  static #takeWiped({ url }: Person) {
    const at = wiped.findLastIndex((window) => window.#person.url === url);
    return at < 0 ? undefined : wiped.splice(at, 1)[0];
  }

  async show(path: string) {
    const { page } = this;
    if (this.#isRunning) return arrive(page, path);
    const { id, secret } = this.#person;
    if (id)
      await page.request.post('/api/v11/session', { data: { username: id, password: secret } });
    this.#session = await this.#cookies();
    await page.goto(path);
  }

  async release() {
    if (!this.#isReusable) return this.close();
    try {
      await this.#undoSettings();
      if (await this.#park()) return;
      await this.#wipe();
      wiped.push(this);
    } catch {
      // The test has closed the page or stopped its server.
      await this.close();
    }
  }

  close() {
    return this.page.context().close();
  }

  async #cookies() {
    const cookies = await this.page.context().cookies();
    return JSON.stringify(
      cookies.flatMap(({ name, value }) => (name === FACTS_COOKIE ? [] : value)),
    );
  }

  async #undoSettings() {
    const { page } = this;
    const context = page.context();
    for (const tab of context.pages()) if (tab !== page) await tab.close();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.emulateMedia({ colorScheme: 'light' });
    await page.mouse.move(-1, -1);
    await context.setOffline(false);
    this.errors = [];
  }

  /** Leaves the app running for the person's next test, if this one has left no trace in it. */
  async #park() {
    const { page } = this;
    const key = keyOf(this.#person);
    if (!REGULARS.includes(this.#person.id) || running.has(key)) return false;
    if (this.#lacksScript || this.#initScripts.length > 0) return false;
    if ((await this.#cookies()) !== this.#session) return false;
    if (!(await page.locator('html[lang="en"] header [data-state="live"]').count())) return false;
    await leave(page);
    await page.evaluate(reconnect);
    if (!(await page.evaluate(tidy, PAGE_KEYS))) return false;
    await page.context().clearCookies({ name: FACTS_COOKIE });
    if (running.has(key)) return false;
    running.set(key, this);
    this.#isRunning = true;
    return true;
  }

  async #wipe() {
    const { page } = this;
    const context = page.context();
    this.#isRunning = false;
    for (const script of this.#initScripts.splice(0)) await script.dispose();
    // A page of the same site keeps the renderer, with its compiled code.
    await page.goto('/livez');
    await page.evaluate(() => sessionStorage.clear());

    const devtools = await context.newCDPSession(page);
    const origin = this.#person.url;
    await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
    await devtools.send('Page.resetNavigationHistory');
    await devtools.detach();
    await context.clearCookies();
    this.errors = [];
  }
}
