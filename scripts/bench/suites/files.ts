import type { Locator, Page } from '@playwright/test';
import { Lifetime } from '../../../server/core/lifetime.ts';
import type { Figure } from '../figures.ts';
import { Rivals } from '../pages/rivals.ts';
import type { Site } from '../pages/site.ts';
import type { Sight } from '../pages/stopwatch.ts';
import type { Visitor } from '../pages/visitor.ts';

const FOLDER = 'lib';
const FILE = 'response.js';

interface Step {
  work: string;
  /** Clicked first, from the top of the repository. */
  way: string[];
  target(site: Site, page: Page): Locator;
  sight(site: Site): Sight;
}

function linkTo(page: Page, name: string): Locator {
  return page.getByRole('link', { name, exact: true }).first();
}

const STEPS: Step[] = [
  {
    work: 'List a folder by a click',
    way: [],
    target: (_site, page) => linkTo(page, FOLDER),
    sight: ({ selectors }) => [selectors.entry, FILE],
  },
  {
    work: 'History of a long-lived file by a click',
    way: [FOLDER, FILE],
    target: (site, page) => site.historyButton(page),
    sight: ({ selectors }) => [selectors.revision, 'res.'],
  },
  {
    work: 'Annotate it by a click',
    way: [FOLDER, FILE],
    target: (site, page) => site.annotateButton(page),
    sight: ({ selectors }) => [selectors.blame, ''],
  },
];

function take({ way, target, sight }: Step, visitor: Visitor): Promise<number> {
  const { site } = visitor;
  return visitor.visit(async (stopwatch) => {
    const { page } = stopwatch;
    await page.goto(site.addresses.files);
    for (const name of way) await linkTo(page, name).click();
    await target(site, page).waitFor();
    await visitor.rest();
    return stopwatch.click(target(site, page), [sight(site)]);
  });
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const rivals = await Rivals.start(lifetime);
    for (const step of STEPS) {
      for (const visitor of [rivals.waggle, rivals.gitea]) await take(step, visitor);
      yield await rivals.compare({ work: step.work, goal: 0.5, runs }, (one) => take(step, one));
    }
  } finally {
    await lifetime.end();
  }
}
