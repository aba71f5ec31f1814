// The README's pictures of two demo accounts at work together.
import type { Locator, Page } from '@playwright/test';
import { settle } from './navigation.ts';
import { SCREENS, show } from './screens.ts';

const GUTTER_PX = 70;

function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

function line(page: Page, text: string): Locator {
  return page.locator('code[data-sides~="right"]', { hasText: text }).last();
}

/** Leaves the presenter pointing at some lines, and typing an answer beneath them. */
export async function workTogether(presenter: Page, follower: Page): Promise<void> {
  for (const page of [presenter, follower]) await show(page, SCREENS.review);
  await button(presenter, 'Present').click();
  await button(follower, 'Join').click();

  const file = presenter.getByRole('navigation', { name: 'Files' }).getByText('swarms.ts');
  await file.click();
  await line(presenter, 'const lost =').waitFor();
  await button(presenter, 'Reply').last().click();
  await presenter.getByLabel('Write a reply').fill('A harvest weighs more than that, so');
  await file.click();
  await settle(presenter);

  const ends = [line(presenter, 'export function swarmAlert'), line(presenter, 'const lost =')];
  const [start, end] = await Promise.all(ends.map((one) => one.boundingBox()));
  if (!start || !end) throw new Error('The lines to select are not on screen.');
  await presenter.mouse.move(start.x + GUTTER_PX, start.y + 10);
  await presenter.mouse.down();
  await presenter.mouse.move(end.x + end.width / 2, end.y + 10, { steps: 5 });
  await presenter.mouse.up();
  await follower.locator('[data-highlight="theirs"]').first().waitFor();
}

/** Leaves both in one edit, where the partner has typed a line and selected it. */
export async function editTogether(partner: Page, page: Page): Promise<void> {
  for (const one of [page, partner]) await show(one, SCREENS.editor);
  await partner.getByText('const BROOD_MAX_CELSIUS').click();
  await partner.keyboard.press('End');
  await partner.keyboard.press('Enter');
  await partner.keyboard.insertText('const MAX_HUMIDITY_PERCENT = 75;');
  await partner.keyboard.press('Shift+Home');
  await page.getByText('MAX_HUMIDITY_PERCENT').waitFor();
  await settle(page);
}
