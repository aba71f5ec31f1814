// Follows docs/first-review.md on an empty server, and takes its pictures on the way.
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import type { Browser, Locator, Page } from '@playwright/test';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { packageRoot } from '../../server/core/package.ts';
import { freePort, scratchFolder, startProgram } from '../harness/processes.ts';
import { COMMAND, PASSWORD } from '../harness/waggle.ts';
import { settle } from './navigation.ts';

const DOCS = join(packageRoot, 'docs');
/** Just wide enough for a diff in two columns. */
const VIEWPORT = { width: 1120, height: 520 };

/** Starts a server that is not set up, and returns the set-up link that it prints. */
async function startEmptyServer(lifetime: Lifetime): Promise<URL> {
  const flags = [`--data=${await scratchFolder(lifetime)}`, `--port=${await freePort()}`];
  const { stdout } = startProgram(lifetime, [process.execPath, COMMAND, 'serve', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of stdout ? createInterface(stdout) : []) {
    const [link] = /http:\S+\/setup\S+/.exec(line) ?? [];
    if (link) return new URL(link);
  }
  throw new Error('The server printed no set-up link.');
}

/** Returns a function that runs the page's shell block which holds the given words. */
async function openTerminal(
  lifetime: Lifetime,
  host: string,
): Promise<(words: string, folder?: string) => Promise<void>> {
  const home = await scratchFolder(lifetime);
  await writeFile(join(home, '.gitconfig'), '[credential]\nhelper = store\n');
  await writeFile(join(home, '.git-credentials'), `http://demo-author:${PASSWORD}@${host}\n`);
  const text = await readFile(join(DOCS, 'first-review.md'), 'utf8');
  const blocks = text.match(/(?<=```sh\n).*?(?=```)/gs) ?? [];

  return async (words, folder = 'demo') => {
    const block = blocks.find((one) => one.includes(words));
    if (!block) throw new Error(`The walk-through has no commands with "${words}".`);
    await promisify(execFile)('sh', ['-ec', block.replaceAll('127.0.0.1:3000', host)], {
      cwd: join(home, folder),
      env: { PATH: process.env.PATH, HOME: home },
    });
  };
}

function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole('button', { name, exact: true }).click();
}

async function fillAccount(page: Page, role: string): Promise<void> {
  const id = `demo-${role.toLowerCase()}`;
  const form = page.locator('form');
  await form.getByLabel('User name').fill(id);
  await form.getByLabel('Full name').fill(`Demo ${role}`);
  await form.getByLabel('Email').fill(`${id}@example.com`);
  await form.getByLabel(/^Password/).fill(PASSWORD);
}

async function setUp(page: Page, link: URL): Promise<void> {
  await page.goto(link.href);
  await fillAccount(page, 'Administrator');
  await press(page, 'Create administrator');
  await page.getByLabel('Depot name').fill('demo');
  await press(page, 'Create empty depot');
  await page.getByRole('link', { name: 'Open Waggle', exact: true }).click();

  await press(page, 'More');
  await page.getByRole('menuitem', { name: 'Users' }).click();
  for (const role of ['Author', 'Reviewer']) {
    await press(page, 'Add user');
    await fillAccount(page, role);
    await press(page.getByRole('dialog'), 'Add user');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }
}

async function openAsReviewer(page: Page, origin: string): Promise<void> {
  await page.goto(origin);
  await page.getByLabel('User name').fill('demo-reviewer');
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await press(page.locator('form'), 'Log in');
  await page.getByRole('region', { name: 'Your turn' }).getByText('Add a sum function').click();
}

async function takePicture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await settle(page);
  await page.screenshot({ path: join(DOCS, `first-review-${name}.png`) });
}

export async function takeFirstReview(lifetime: Lifetime, browser: Browser): Promise<void> {
  const link = await startEmptyServer(lifetime);
  await setUp(await browser.newPage(), link);

  const run = await openTerminal(lifetime, link.host);
  await run('git clone', '.');
  await run('-o reviewer');

  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
  await openAsReviewer(page, link.origin);
  await press(page, 'Comment on added line 2');
  await page.getByLabel('Write a comment').fill('This throws on an empty list.');
  await takePicture(page, 'comment');
  await press(page, 'Post');
  await page.getByRole('button', { name: 'Reply', exact: true }).waitFor();

  await run('--amend');
  await page.getByRole('link', { name: 'Show what changed' }).click();
  await page.getByRole('main').filter({ hasText: 'a + b, 0' }).waitFor();
  await takePicture(page, 'fix');

  await press(page, 'Finish review');
  await page.getByRole('radio', { name: 'Approve' }).check();
  await press(page.getByRole('dialog'), 'Approve');
  await press(page, 'Commit');
  await press(page.getByRole('dialog'), 'Commit');
  await page.getByText('Committed', { exact: true }).waitFor();
  await takePicture(page, 'committed');
  await run('git switch');
}
