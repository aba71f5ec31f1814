import { expect, type Locator } from '@playwright/test';
import axe from 'axe-core';

const WCAG_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/**
 * Runs in the browser. Returns the parts that this window has shown axe before, with the same
 * markup and ancestors, at the same width and in the same theme. It notes the others.
 */
function partsSeenBefore(root: Element) {
  window.seenByAxe ??= new Set();
  const look = [innerWidth, document.documentElement.dataset.mantineColorScheme];
  const repeated = [];
  const fresh = [];
  for (const part of root.querySelectorAll('header, nav, aside, section, table, [data-row]')) {
    if (repeated.at(-1)?.contains(part) || !part.checkVisibility()) continue;
    const ancestors = [];
    for (let one = part.parentElement; one; one = one.parentElement) ancestors.push(one.className);
    // Mantine and React make up ids each time that they mount.
    const markup = part.outerHTML.replace(/mantine-[a-z\d]{9}\b|_r_\w+?_/g, '');
    const key = [look, ancestors, markup].join();
    if (window.seenByAxe.has(key)) repeated.push(part);
    else fresh.push(key);
  }
  for (const key of fresh) window.seenByAxe.add(key);
  return repeated;
}

/** What axe finds against WCAG 2.2 AA in a part of a page, and whether the page is too wide. */
export async function flawsIn(part: Locator, { skipsRepeats = false } = {}) {
  const page = part.page();
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const exclude = skipsRepeats ? await part.evaluateHandle(partsSeenBefore) : [];
  return part.evaluate(
    async (element, { runOnly, exclude }) => {
      const include = element === document.documentElement ? undefined : [element];
      const options = { runOnly, resultTypes: ['violations'], preload: false, selectors: false };
      const { violations } = await window.axe.run(
        { exclude, ...(include && { include }) },
        options,
      );
      const flaws = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
      return document.documentElement.scrollWidth > innerWidth ? [...flaws, 'too wide'] : flaws;
    },
    { runOnly: WCAG_AA, exclude },
  );
}

/** For a dialog that the demo cannot show, and so `accessibility.spec.ts` does not reach. */
export function expectAccessible(dialog: Locator) {
  return expect.poll(() => flawsIn(dialog.last())).toEqual([]);
}
