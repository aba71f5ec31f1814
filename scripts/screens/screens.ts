// The demo's screens and dialogs, for the accessibility test and for screenshots.
import type { Page } from '@playwright/test';
import type { SharedEdit } from '../../models/contracts/editing/edits.ts';
import type { ReviewSummary } from '../../models/contracts/reviews/reviews.ts';

/** An address, and the buttons and menu items that lead on from it. */
export type Screen = [path: string, ...clicks: string[]];

const BLANK = { path: '/nowhere', text: 'There is no such page.' };
const FILE = '/files/hive/main/src/alerts.ts';

export const VISITOR_SCREENS = {
  home: ['/'],
  login: ['/login'],
  'reset-password': ['/reset-password'],
  join: ['/join/expired'],
  missing: ['/nowhere'],
} satisfies Record<string, Screen>;

/** `:review`, `:stack` and `:edit` stand for the demo's. */
export const SCREENS = {
  dashboard: ['/'],
  inbox: ['/', 'Notifications'],
  palette: ['/', 'Search or run a command'],
  'account-menu': ['/', 'Your account'],
  about: ['/about'],
  reviews: ['/reviews'],
  'reviews-operators': ['/reviews', 'Search operators'],
  'reviews-save': ['/reviews', 'Save this view'],
  review: ['/reviews/:review'],
  'review-outline': ['/reviews/:review', 'Outline'],
  'code-search': ['/depots/hive/search?q=alert'],
  'review-folded': ['/reviews/:review', 'Overview Show file tree'],
  'review-versions': ['/reviews/:review/v1,2'],
  'review-comments': ['/reviews/:review#comments'],
  'review-new-comment': ['/reviews/:review', 'Comment on added line 2'],
  'review-reply': ['/reviews/:review', 'Reply to this comment'],
  'review-version-chooser': ['/reviews/:review', 'Version 2'],
  'review-options': ['/reviews/:review', 'Diff options'],
  'review-search': ['/reviews/:review', 'Search the diff'],
  'review-keys': ['/reviews/:review', 'Diff options', 'Keyboard shortcuts'],
  'review-tasks': ['/reviews/:review', 'View Tasks'],
  'review-reviewers': ['/reviews/:review', 'Edit reviewers'],
  'review-jobs': ['/reviews/:review', 'Link jobs (tickets)'],
  'review-description': ['/reviews/:review', 'Edit review', 'Edit description'],
  'review-finish': ['/reviews/:review', 'Finish review'],
  'review-timeline': ['/reviews/:review#timeline'],
  'review-commit': ['/reviews/:review', 'Change state', 'Approve and Commit'],
  stack: ['/reviews/:stack'],
  changes: ['/changes/hive/main'],
  change: ['/changes/2'],
  revert: ['/changes/2', 'Revert or cherry-pick', 'Revert'],
  compare: ['/compare'],
  folder: ['/files/hive/main'],
  'go-to-file': ['/files/hive/main', 'Go to file'],
  clone: ['/files/hive/main', 'Clone'],
  file: [FILE],
  'file-history': [`${FILE}#history`],
  edits: ['/edits'],
  editor: ['/edits/:edit'],
  jobs: ['/jobs'],
  'job-columns': ['/jobs', 'Columns'],
  'job-fields': ['/jobs', 'Job fields'],
  'job-new': ['/jobs', 'New job'],
  job: ['/jobs/job000001'],
  depots: ['/depots'],
  'depot-new': ['/depots', 'Add depot'],
  'depot-access': ['/depots', 'Actions for hive', 'Readers and writers'],
  'depot-branches': ['/depots', 'Actions for hive', 'Branch settings'],
  'depot-home': ['/depots/hive'],
  'depot-upload': ['/depots/hive', 'Add', 'Upload'],
  'depot-branch-list': ['/depots/hive/branches'],
  'depot-settings': ['/depots/hive/settings'],
  more: ['/depots/hive/tags', 'More'],
  'commit-queue': ['/depots/hive/queue'],
  'depot-locks': ['/depots', 'Actions for hive', 'Locked files'],
  activity: ['/activity'],
  projects: ['/projects'],
  'project-new': ['/projects', 'Add project'],
  project: ['/projects/hive'],
  'project-reviews': ['/projects/hive/reviews'],
  insights: ['/projects/hive/insights'],
  'project-settings': ['/projects/hive/settings', 'Main'],
  workflows: ['/workflows'],
  'workflow-new': ['/workflows', 'Add workflow'],
  tests: ['/testdefinitions'],
  'test-new': ['/testdefinitions', 'Add test definition'],
  webhooks: ['/webhooks'],
  'webhook-new': ['/webhooks', 'Add webhook'],
  groups: ['/groups'],
  'group-new': ['/groups', 'Add group'],
  group: ['/groups/demo-keepers'],
  'group-notifications': ['/groups/demo-keepers/notifications'],
  users: ['/users'],
  'user-new': ['/users', 'Add user'],
  invite: ['/users', 'Invite'],
  profile: ['/users/demo-author'],
  settings: ['/users/demo-maintainer/settings'],
  account: ['/account'],
  'info-runtime': ['/info#runtime'],
  'info-settings': ['/info#settings'],
  'info-queue': ['/info#queue'],
  'info-cache': ['/info#cache'],
  'info-log': ['/info#log'],
  'info-audit': ['/info#audit'],
  manual: ['/help/reviewing'],
  'first-review': ['/help/first-review'],
  'api-reference': ['/api-reference'],
  wall: ['/wall'],
  'wall-panels': ['/wall', 'Panels'],
  'wall-rotation': ['/wall', 'Rotate'],
  'wall-links': ['/wall', 'Display links'],
} satisfies Record<string, Screen>;

async function read<Data>(page: Page, path: string): Promise<Data> {
  return (await (await page.request.get(`/api/v11/${path}`)).json()).data;
}

async function filledIn(page: Page, path: string): Promise<string> {
  if (!path.includes(':')) return path;
  const { reviews } = await read<{ reviews: ReviewSummary[] }>(page, 'reviews');
  const { edits } = await read<{ edits: SharedEdit[] }>(page, 'edits');
  const about = (word: string): string =>
    String(reviews.find(({ description }) => description.includes(word))?.id);
  return path
    .replace(':review', about('swarm'))
    .replace(':stack', about('newer scales'))
    .replace(':edit', String(edits[0]?.id));
}

/** Runs in the page, and resolves once that has loaded and then stood still for some frames. */
const AT_REST = `new Promise((resolve, reject) => {
  setTimeout(reject, 30000, new Error('The page did not come to rest.'));
  let [shown, frames] = ['', 0];
  requestAnimationFrame(function look() {
    const text = document.body.innerText;
    const waits = [...document.querySelectorAll('[aria-busy="true"], [aria-label^="Loading"]')];
    const isLoading = !text || waits.some((one) => one.getBoundingClientRect().top < innerHeight);
    frames = text === shown && !isLoading ? frames + 1 : 0;
    shown = text;
    frames < 12 ? requestAnimationFrame(look) : resolve();
  });
})`;

export function settle(page: Page): Promise<void> {
  return page.evaluate(AT_REST);
}

/** Goes to an address as Back would, which costs far less than loading the app again. */
function navigate(page: Page, path: string): Promise<void> {
  return page.evaluate(
    `history.pushState(null, '', ${JSON.stringify(path)}); void dispatchEvent(new PopStateEvent('popstate'))`,
  );
}

/** Leaves the screen on show, with whatever is open on it. */
async function leave(page: Page): Promise<void> {
  if (page.url() === 'about:blank') await page.goto(BLANK.path);
  await page.keyboard.press('Escape');
  await navigate(page, BLANK.path);
  await page.getByText(BLANK.text).waitFor();
  await page.locator('[role="dialog"], [role="menu"]').waitFor({ state: 'hidden' });
}

export async function show(page: Page, [path, ...clicks]: Screen): Promise<void> {
  await leave(page);
  await navigate(page, await filledIn(page, path));
  // The blank page stays until the next one's script has loaded.
  if (path !== BLANK.path) await page.getByText(BLANK.text).waitFor({ state: 'hidden' });
  for (const words of clicks) {
    const name = new RegExp(`^${words.replace(/[()]/g, '\\$&')}($|[,:])`);
    await page
      .getByRole('button', { name })
      .or(page.getByRole('menuitem', { name }))
      .last()
      .click();
  }
  await settle(page);
}
