// `npm run screenshots` renews the pictures in the docs. With `-- --all <folder> [screen…]` it
// takes each screen, light and dark and at three widths.
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { type Browser, chromium, type Page } from '@playwright/test';
import { Lifetime } from '../../server/core/lifetime.ts';
import { packageRoot } from '../../server/core/package.ts';
import { ensureChromium } from '../chromium.ts';
import { freePort, startProgram } from '../harness/processes.ts';
import { COMMAND } from '../harness/waggle.ts';
import { takeFirstReview } from './first-review.ts';
import { settle } from './navigation.ts';
import { SCREENS, show, VISITOR_SCREENS } from './screens.ts';
import { editTogether, workTogether } from './together.ts';

/** The wall's controls fade. */
const POSE_MS = 5000;
const SIZES = [
  { width: 390, height: 844 },
  { width: 1280, height: 800 },
  { width: 1920, height: 1080 },
];

interface Demo {
  url: string;
  password: string;
}

async function startDemo(lifetime: Lifetime): Promise<Demo> {
  const port = await freePort();
  const { stdout } = startProgram(lifetime, [process.execPath, COMMAND, 'demo', `--port=${port}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of stdout ? createInterface(stdout) : []) {
    const [, password] = /Password: (\S+)/.exec(line) ?? [];
    if (password) return { url: `http://127.0.0.1:${port}`, password };
  }
  throw new Error('The demo did not start.');
}

async function openWindow(browser: Browser, demo: Demo, username?: string): Promise<Page> {
  const page = await browser.newPage({ baseURL: demo.url, reducedMotion: 'reduce' });
  const data = { username, password: demo.password };
  if (username) await page.request.post('/api/v11/session', { data });
  return page;
}

async function takeEveryWay(page: Page, base: string): Promise<void> {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await settle(page);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${base}.${size.width}.${colorScheme}.png` });
    }
  }
}

async function takeAll(
  browser: Browser,
  demo: Demo,
  folder: string,
  only: string[],
): Promise<void> {
  for (const [screens, user] of [[VISITOR_SCREENS], [SCREENS, 'demo-maintainer']] as const) {
    const page = await openWindow(browser, demo, user);
    for (const [name, screen] of Object.entries(screens)) {
      if (only.length > 0 && !only.includes(name)) continue;
      await show(page, screen);
      await takeEveryWay(page, join(folder, name));
    }
  }
}

async function takeForDocs(browser: Browser, demo: Demo): Promise<void> {
  const page = await openWindow(browser, demo, 'demo-reviewer');
  const presenter = await openWindow(browser, demo, 'demo-author');
  for (const one of [page, presenter]) await one.setViewportSize({ width: 1280, height: 800 });
  const take = (name: string): Promise<unknown> =>
    page.screenshot({ path: join(packageRoot, 'docs', `${name}.png`) });

  await workTogether(presenter, page);
  await take('review');
  await show(page, SCREENS.wall);
  await page.waitForTimeout(POSE_MS);
  await take('wall');
  await editTogether(presenter, page);
  await take('editor');
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'string' } },
});
await Lifetime.during(async (lifetime) => {
  const browser = await chromium.launch({
    executablePath: ensureChromium(),
    args: ['--disable-gpu'],
  });
  lifetime.onEnd(() => browser.close());
  if (values.all) {
    await takeAll(browser, await startDemo(lifetime), values.all, positionals);
  } else {
    await takeFirstReview(lifetime, browser);
    await takeForDocs(browser, await startDemo(lifetime));
  }
});
