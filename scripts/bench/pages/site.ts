import type { BrowserContext, Locator, Page } from '@playwright/test';
import type { Change } from './repository.ts';

/** Waggle or Gitea with the repository, as a reviewer's browser sees it. */
export interface Site {
  name: string;
  /** Makes a review of a change, with its remarks, and gives the address of its diffs. */
  propose(change: Change): Promise<string>;
  signIn(browser: BrowserContext): Promise<void>;
  /** The list of reviews, where the reviewer looks first, and the top of the repository. */
  addresses: { reviews: string; home: string; files: string };
  /** CSS for the things whose arrival on screen stops a clock. */
  selectors: Record<'addedLine' | 'comment' | 'listed' | 'entry' | 'revision' | 'blame', string>;
  /** A script that does what a reader would next, to reach the end of a long review. */
  stepToLastFile: string;
  /** A script that asks for a comment box on the first line, and is true once the page has heard. */
  askForCommentBox: string;
  /** What leads from the list straight to the diffs of a review. */
  linkToReview(page: Page, title: string): Promise<Locator>;
  historyButton(page: Page): Locator;
  annotateButton(page: Page): Locator;
}
