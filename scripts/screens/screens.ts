// The demo's screens and dialogs, for the accessibility test and for screenshots.
import type { Page } from '@playwright/test';
import type { SharedEdit } from '../../models/contracts/editing/edits.ts';
import type { ReviewSummary } from '../../models/contracts/reviews/reviews.ts';
import { arrive, BLANK_PATH, leave, settle } from './navigation.ts';

/** An address, and the buttons and menu items that lead on from it. */
export type Screen = [path: string, ...clicks: string[]];

const FILE = '/files/hive/main/src/alerts.ts';

export const VISITOR_SCREENS = {
  home: ['/'],
  login: ['/login'],
  'reset-password': ['/reset-password'],
  join: ['/join/expired'],
  missing: [BLANK_PATH],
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

/** `prepare` runs between two screens, where a new size or theme has next to nothing to redraw. */
export async function show(
  page: Page,
  [path, ...clicks]: Screen,
  prepare?: () => Promise<void>,
): Promise<void> {
  if (page.url() === 'about:blank') await page.goto(BLANK_PATH);
  await page.keyboard.press('Escape');
  await leave(page);
  await prepare?.();
  await page.locator('[role="dialog"], [role="menu"]').waitFor({ state: 'hidden' });
  await arrive(page, await filledIn(page, path));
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
