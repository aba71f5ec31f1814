import { expect, type Locator } from '@playwright/test';
import axe from 'axe-core';

const WCAG_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** What axe finds against WCAG 2.2 AA in a part of a page, and whether the page is too wide. */
export async function flawsIn(part: Locator) {
  const page = part.page();
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  return part.evaluate(async (element, runOnly) => {
    const isWholePage = element === document.documentElement;
    const options = { runOnly, resultTypes: ['violations'], preload: false };
    const { violations } = await window.axe.run(isWholePage ? document : element, options);
    const flaws = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    return document.documentElement.scrollWidth > innerWidth ? [...flaws, 'too wide'] : flaws;
  }, WCAG_AA);
}

/** For a dialog that the demo cannot show, and so `accessibility.spec.ts` does not reach. */
export function expectAccessible(dialog: Locator) {
  return expect.poll(() => flawsIn(dialog.last())).toEqual([]);
}
