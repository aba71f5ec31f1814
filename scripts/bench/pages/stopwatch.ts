import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';

/** Something on screen: an element of this kind, in the viewport, that holds this text. */
export type Sight = [selector: string, text: string];

/** How long a pointer rests on a link before the button goes down. */
const AIM_MS = 200;
const LIMIT_MS = 60_000;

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
    const all = [...document.querySelectorAll(selector)];
    // Reading all of a huge page in each frame would slow it down. A sight is near one end.
    const ends = all.length > 200 ? [...all.slice(0, 100), ...all.slice(-100)] : all;
    return ends.some((one) => one.textContent.includes(text) && isInView(one));
  };
  window.watchFor = (sights, since) => requestAnimationFrame(() => {
    if (!sights.every(isSeen)) return watchFor(sights, since);
    sessionStorage.removeItem('watch');
    // The first task after the paint. An ordinary one would wait behind the page's own.
    scheduler.postTask(() => stopClock(now() - since), { priority: 'user-blocking' });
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

  /** Null if the time ran out. */
  async #time(limitMs: number, begin: () => Promise<unknown>): Promise<number | null> {
    const stopped = new Promise<number | null>((resolve) => {
      this.#stop = resolve;
      setTimeout(resolve, limitMs, null).unref();
    });
    const [ms] = await Promise.all([stopped, begin()]);
    return ms;
  }

  async #load(url: string, sights: Sight[], limitMs: number): Promise<number | null> {
    await this.page.addInitScript(`watchFor(${JSON.stringify(sights)}, performance.timeOrigin)`);
    return this.#time(limitMs, () => this.page.goto(url, { waitUntil: 'commit' }));
  }

  #missed(sights: Sight[]): never {
    throw new Error(`${this.page.url()} never showed ${JSON.stringify(sights)}.`);
  }

  async open(url: string, sights: Sight[]): Promise<number> {
    return (await this.#load(url, sights, LIMIT_MS)) ?? this.#missed(sights);
  }

  /** Runs a script in each frame meanwhile. If the time runs out, that time is the result. */
  async openAndRepeat(
    url: string,
    sights: Sight[],
    step: string,
    limitMs: number,
  ): Promise<number> {
    await this.page.addInitScript(`addEventListener('DOMContentLoaded', function repeat() {
      ${step};
      requestAnimationFrame(repeat);
    })`);
    return (await this.#load(url, sights, limitMs)) ?? limitMs;
  }

  async click(target: Locator, sights: Sight[]): Promise<number> {
    await this.page.evaluate(`watchAfterClick(${JSON.stringify(sights)})`);
    await target.hover();
    await sleep(AIM_MS);
    const ms = await this.#time(LIMIT_MS, async () => {
      await this.page.mouse.down();
      await this.page.mouse.up();
    });
    return ms ?? this.#missed(sights);
  }
}
