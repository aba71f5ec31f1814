import { BLANK_PATH, settle } from '../scripts/screens/navigation.ts';
import { SCREENS, show, VISITOR_SCREENS } from '../scripts/screens/screens.ts';
import { Person } from '../server/testing/person.ts';
import { WaggleProcess } from '../server/testing/waggle-process.ts';
import { flawsIn } from './axe.ts';
import { test as base, expect } from './fixtures.ts';

const WIDE = { width: 1280, height: 800 };
const NARROW = { width: 390, height: 844 };

/** Wider than a phone, so that a screen must shorten it to fit. */
const LONG_NAME = 'Maximiliana Theodora Wolfeschlegelsteinhausenbergerdorff the Younger';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this
  demo: async ({}, provide) => {
    const demo = new WaggleProcess(['demo', '--port', '0']);
    const { origin } = await demo.link();
    const [, password] = await demo.printed(/Password: (\w+)/);
    await provide({
      visitor: new Person(origin),
      maintainer: new Person(origin, 'demo-maintainer', password),
    });
    await demo.stop();
  },
});

/** Behind a modal dialog nothing can be used, and the page there is a screen of its own. */
async function flawsOn(page) {
  const modal = page.locator('[aria-modal="true"]');
  return flawsIn((await modal.count()) > 0 ? modal.last() : page.locator('html'), {
    skipsRepeats: true,
  });
}

/** A click or a new width leaves the page at any place, and axe faults what is half under a sticky bar. */
async function scrollToTop(page) {
  await page.evaluate(() => scrollTo(0, 0));
  await settle(page, 3);
}

async function check(page, name, screen) {
  await show(page, screen, async () => {
    await page.setViewportSize(WIDE);
    await page.emulateMedia({ colorScheme: 'light' });
  });
  await scrollToTop(page);
  expect.soft(await flawsOn(page), `${name}, wide and light`).toEqual([]);

  await page.setViewportSize(NARROW);
  await page.emulateMedia({ colorScheme: 'dark' });
  await scrollToTop(page);
  expect.soft(await flawsOn(page), `${name}, narrow and dark`).toEqual([]);

  if (name !== 'review' && name !== 'stack') return;
  await page.getByRole('button', { name: /^Overview/, expanded: false }).click();
  expect.soft(await flawsOn(page), `${name}, narrow with its overview`).toEqual([]);
}

test('axe finds nothing against WCAG 2.2 AA on any screen', async ({ demo, open }) => {
  test.setTimeout(600_000);
  for (const id of ['demo-author', 'demo-maintainer']) {
    await demo.maintainer.call('PATCH', `users/${id}`, { fullName: LONG_NAME });
  }
  const page = await open(demo.visitor, BLANK_PATH);
  const checkAll = async (screens) => {
    for (const [name, screen] of Object.entries(screens)) {
      await test.step(name, () => check(page, name, screen));
    }
  };
  await checkAll(VISITOR_SCREENS);
  const { id: username, secret: password } = demo.maintainer;
  await page.request.post('/api/v11/session', { data: { username, password } });
  await page.goto(BLANK_PATH);
  await checkAll(SCREENS);
  await page.close();
});
