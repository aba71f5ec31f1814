// Moves about in the running app, which costs far less than loading it again.
import type { Page } from '@playwright/test';

/** The page that shows nothing but the shell. */
export const BLANK_PATH = '/nowhere';

const IS_BLANK = `document.querySelector('main')?.textContent.includes('There is no such page.')`;

const IS_LOADING = `[...document.querySelectorAll('[aria-busy="true"], [aria-label^="Loading"]')]
  .some((one) => one.getBoundingClientRect().top < innerHeight)`;

/** Code that resolves once a condition has held, and the text has stood still, for some frames. */
function until(condition: string, frames: number): string {
  return `new Promise((resolve, reject) => {
    const timer = setTimeout(reject, 30000, new Error('The page did not come to rest.'));
    let [shown, still] = ['', 0];
    requestAnimationFrame(function look() {
      const text = (${condition}) ? document.body.innerText : '';
      still = text && text === shown ? still + 1 : 0;
      shown = text;
      text && still >= ${frames} ? resolve(clearTimeout(timer)) : requestAnimationFrame(look);
    });
  })`;
}

/**
 * Code that tells the router of an address as Back would. The key makes it a visit of its own, and
 * without an index no unsaved form can hold it up.
 */
function goTo(path: string, method: 'pushState' | 'replaceState'): string {
  return `history.${method}({ key: String(Math.random()) }, '', ${JSON.stringify(path)}),
    dispatchEvent(new PopStateEvent('popstate'))`;
}

/** Waits until the page has loaded, and then stood still for some frames. */
export function settle(page: Page, frames = 12): Promise<void> {
  return page.evaluate(until(`!${IS_LOADING}`, frames));
}

/** Leaves the screen on show for the blank page. */
export function leave(page: Page): Promise<void> {
  return page.evaluate(`${goTo(BLANK_PATH, 'pushState')}, ${until(IS_BLANK, 0)}`);
}

/** Goes from the blank page to an address, and waits for what is in view there to load. */
export async function arrive(page: Page, path: string): Promise<void> {
  if (path === BLANK_PATH) return;
  // The blank page stays until the next one's script has loaded.
  const isShown = `!${IS_BLANK} && !${IS_LOADING}`;
  await page.evaluate(`${goTo(path, 'replaceState')}, ${until(isShown, 2)}`);
}

/** Like `page.goto`, without loading the app again. */
export async function visit(page: Page, path: string): Promise<void> {
  await leave(page);
  await arrive(page, path);
}
