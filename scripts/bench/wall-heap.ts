// Does a wall's heap stay level? Run `node scripts/ready.js && npx tsx scripts/bench/wall-heap.ts`.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { packagedClient } from '../../server/cli/shared.ts';
import { now } from '../../server/core/clock.ts';
import { Lifetime } from '../../server/core/lifetime.ts';
import { loadSettings } from '../../server/core/settings/load-settings.ts';
import { type RunningServer, startServer } from '../../server/main.ts';
import { ensureChromium } from '../chromium.ts';
import { EVENTS_PER_STEP, Traffic, titleOf } from './wall-traffic.ts';

const FIRST = 1000;
const LAST = 100_000;
const MOST_GROWTH = 0.2;

/** Each batch is drawn before the next is stored. They start small, as real events come, and grow. */
const BATCHES_PER_GOAL = 50;

/** Longer than the charts reach, so that they fill up and begin to forget. */
const SIMULATED_SECONDS = 21 * 24 * 60 * 60;

/** Counts the events that reach the page, since a new snapshot can stand in for some. */
const COUNT_EVENTS = `
  window.eventsReceived = 0;
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        if (data.startsWith('42["event"')) window.eventsReceived += 1;
      });
    }
  };`;

async function startScratchServer(lifetime: Lifetime): Promise<RunningServer> {
  const data = await mkdtemp(join(tmpdir(), 'waggle-bench-'));
  lifetime.onEnd(() => rm(data, { recursive: true, force: true }));
  const { WAGGLE_MONGOD, WAGGLE_PORT = '0' } = process.env;
  const env = {
    WAGGLE_MONGOD,
    WAGGLE_PORT,
    WAGGLE_ADMIN_PASSWORD: randomUUID(),
    WAGGLE_REQUIRE_LOGIN: 'false',
  };
  const options = { client: packagedClient, report: console.log };
  return lifetime.keep(await startServer(loadSettings({ data }, env), options), ({ stop }) =>
    stop(),
  );
}

async function openWall(lifetime: Lifetime, url: string): Promise<Page> {
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  lifetime.onEnd(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(COUNT_EVENTS);
  await page.goto(`${url}/wall`);
  await untilShown(page, 'Nothing has happened yet.');
  return page;
}

/** Always asks the same: new scripts, and Playwright's own waits, would stay in the page's heap. */
async function untilShown(page: Page, text: string): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await page.evaluate<string>('document.body.textContent')).includes(text)) {
    if (Date.now() > deadline) throw new Error(`The wall never showed "${text}".`);
    await page.waitForTimeout(100);
  }
}

function received(page: Page): Promise<number> {
  return page.evaluate('eventsReceived');
}

async function measure(page: Page): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await devTools.send('Memory.getDOMCounters');
  await devTools.detach();
  const heap = `${(usedSize / 1e6).toFixed(2)} MB`;
  console.log(
    `${await received(page)} events: ${heap}, ${nodes} nodes, ${jsEventListeners} listeners`,
  );
  return usedSize;
}

await Lifetime.during(async (lifetime) => {
  const { app, url } = await startScratchServer(lifetime);
  const page = await openWall(lifetime, url);
  const stepSeconds = Math.floor(SIMULATED_SECONDS / (LAST / EVENTS_PER_STEP));
  const traffic = new Traffic(now() - SIMULATED_SECONDS, stepSeconds);

  async function heapAfter(events: number): Promise<number> {
    for (let left = events - (await received(page)); left > 0; ) {
      const steps = Math.ceil(Math.min(left, events / BATCHES_PER_GOAL) / EVENTS_PER_STEP);
      const newest = await app.database.transaction((db) => traffic.store(db, steps));
      await untilShown(page, titleOf(newest));
      left = events - (await received(page));
    }
    return measure(page);
  }

  const first = await heapAfter(FIRST);
  for (const share of [0.5, 0.75]) await heapAfter(LAST * share);
  const growth = (await heapAfter(LAST)) / first - 1;
  console.log(`Growth: ${(growth * 100).toFixed(1)}%, of at most ${MOST_GROWTH * 100}%`);
  if (growth > MOST_GROWTH) process.exitCode = 1;
});
