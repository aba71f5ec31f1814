import type { Page } from '@playwright/test';

/** Playwright waits for a script without end, and a browser may stop drawing. */
const FRAME_LIMIT_MS = 30_000;

/** Turns the wheel in each frame, and leaps a tenth of the page after every 60, to its end. */
const SCROLL = `(async () => {
  let longest = 0;
  const frame = () => new Promise((resolve, reject) => {
    const fail = () => reject(new Error('No frame came, in a tab that is ' + document.visibilityState));
    const timer = setTimeout(fail, ${FRAME_LIMIT_MS});
    requestAnimationFrame(() => resolve(clearTimeout(timer)));
  });
  const watcher = new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
  });
  watcher.observe({ type: 'longtask' });
  for (let leap = 0; leap <= 10; leap += 1) {
    scrollTo(0, (document.documentElement.scrollHeight * leap) / 10);
    for (let turn = 0; turn < 60; turn += 1) {
      await frame();
      scrollBy(0, 100);
    }
  }
  await frame();
  return longest;
})()`;

export interface Scrolled {
  /** Zero if no task took over 50 ms, since browsers report no shorter one. */
  longestTaskMs: number;
  /** Before any collection of garbage. */
  heapMegabytes: number;
}

export async function scrollThrough(page: Page): Promise<Scrolled> {
  const longestTaskMs = await page.evaluate<number>(SCROLL);
  const devTools = await page.context().newCDPSession(page);
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  return { longestTaskMs, heapMegabytes: usedSize / 1e6 };
}
