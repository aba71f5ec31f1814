import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';

/** Something on screen: an element of this kind, in the viewport, that holds this text. */
export type Sight = [selector: string, text: string];

/** How long a pointer rests on a link before the button goes down. */
const AIM_MS = 200;

/**
 * Runs in each page. Once a frame with all the sights in it has been painted, it tells the time
 * since the last click, or else since the navigation began. Session storage outlives a navigation.
 */
const STOPWATCH = `{
  const now = () => performance.timeOrigin + performance.now();
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > Math.max(0, top) && top < innerHeight;
  };
  const isSeen = ([selector, text]) => {
    const holding = [...document.querySelectorAll(selector)].filter((one) => one.textContent.includes(text));
    return holding.slice(0, 50).some(isInView);
  };
  window.watchFor = (sights, since) => requestAnimationFrame(() => {
    if (!sights.every(isSeen)) return watchFor(sights, since);
    sessionStorage.removeItem('watch');
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => stopClock(now() - since);
    port2.postMessage(null);
  });
  window.watchAfterClick = (sights) => addEventListener('pointerdown', ({ timeStamp }) => {
    const since = performance.timeOrigin + timeStamp;
    sessionStorage.watch = JSON.stringify([sights, since]);
    watchFor(sights, since);
  }, { once: true, capture: true });
  if (window === top && location.protocol === 'http:' && sessionStorage.watch) {
    watchFor(...JSON.parse(sessionStorage.watch));
  }
}`;

/** Times one page, from a navigation or a click until something shows. */
export class Stopwatch {
  readonly page: Page;
  #stop: (ms: number) => void = () => undefined;

  private constructor(page: Page) {
    this.page = page;
  }

  static async on(page: Page): Promise<Stopwatch> {
    const stopwatch = new Stopwatch(page);
    await page.exposeFunction('stopClock', (ms: number) => stopwatch.#stop(ms));
    await page.addInitScript(STOPWATCH);
    return stopwatch;
  }

  async #time(sights: Sight[], begin: () => Promise<unknown>): Promise<number> {
    const stopped = new Promise<number>((resolve, reject) => {
      this.#stop = resolve;
      const giveUp = (): void => reject(new Error(`${this.page.url()} never showed ${sights}.`));
      setTimeout(giveUp, 60_000).unref();
    });
    const [ms] = await Promise.all([stopped, begin()]);
    return ms;
  }

  async open(url: string, sights: Sight[]): Promise<number> {
    const watching = await this.page.addInitScript(
      `watchFor(${JSON.stringify(sights)}, performance.timeOrigin)`,
    );
    const ms = await this.#time(sights, () => this.page.goto(url, { waitUntil: 'commit' }));
    await watching.dispose();
    return ms;
  }

  async click(target: Locator, sights: Sight[]): Promise<number> {
    await this.page.evaluate(`watchAfterClick(${JSON.stringify(sights)})`);
    await target.hover();
    await sleep(AIM_MS);
    return this.#time(sights, async () => {
      await this.page.mouse.down();
      await this.page.mouse.up();
    });
  }
}
