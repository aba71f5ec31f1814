import { test as base, expect } from '@playwright/test';
import { newDatabaseUrl } from '../server/testing/databases.ts';
import { PASSWORD, Person } from '../server/testing/person.ts';
import { scratchFolder } from '../server/testing/scratch.ts';
import { WaggleProcess } from '../server/testing/waggle-process.ts';
import { BrowserWindow, type WindowOptions } from './windows.ts';

export { visit } from '../scripts/screens/navigation.ts';
export { expect };

/** For a page that must come from the server, into a window with nothing stored. */
export const LOADED = { start: 'loaded' } as const;

/** For a window whose cache is empty too, and whose app fetches its dialogs ahead. */
export const NEW = { start: 'new' } as const;

/** The built server, as a process that can be stopped and restarted. */
export class Server {
  readonly data = scratchFolder();
  process: WaggleProcess;
  link: URL;
  readonly #database: Record<string, string>;

  /** A database in the run's MongoDB is ready seconds before an embedded one. */
  constructor({ embedsMongo = false } = {}) {
    this.#database = embedsMongo ? {} : { WAGGLE_MONGO_URL: newDatabaseUrl() };
  }

  /** Comes back on the port it had, so that open windows find it again. */
  async start(env = {}) {
    const port = this.link?.port ?? '0';
    const args = ['serve', '--data', this.data, '--port', port];
    const isFirstStart = !this.link;
    this.process = new WaggleProcess(args, { ...this.#database, ...env });
    this.link = await this.process.link();
    // Most tests also look as a visitor.
    if (isFirstStart && env.WAGGLE_ADMIN_PASSWORD) {
      await new Person(this.url, 'admin').call('PATCH', 'site', { requireLogin: false });
    }
    return this;
  }

  async stop() {
    await BrowserWindow.closeAllOf(this.url);
    await this.process.stop();
  }

  get url() {
    return this.link.origin;
  }
}

export const test = base.extend({
  /** A server that is set up, with an author and a reviewer. The tests of a run share it. */
  world: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this
    async ({}, provide) => {
      const server = await new Server({ embedsMongo: true }).start({
        WAGGLE_ADMIN_PASSWORD: PASSWORD,
      });
      const admin = new Person(server.url, 'admin');
      const author = await admin.addUser('author');
      const reviewer = await admin.addUser('reviewer');
      let depots = 0;

      /** A review in a fresh depot. */
      async function newReview(
        before = { 'file.txt': 'one\ntwo\nthree\n' },
        after = { 'file.txt': 'one\nTWO\nthree\n' },
      ) {
        const depot = `depot${++depots}`;
        const tree = await admin.addDepotFor(author, depot, before);
        const id = await tree.propose(`Work on ${depot}`, after);
        return {
          depot,
          tree,
          id,
          path: `/reviews/${id}`,
          file: (name = 'file.txt') => `//${depot}/main/${name}`,
        };
      }

      await provide({
        server,
        admin,
        author,
        reviewer,
        visitor: new Person(server.url),
        newReview,
        /** Sets the hosts that the server may call. `*` leaves out loopback, where listeners are. */
        allow: (host: string) => admin.call('PATCH', 'settings', { outbound: { allow: [host] } }),
      });
      await server.stop();
    },
    { scope: 'worker' },
  ],

  /** Opens a window of its own for a person. An error in any window fails the test. */
  open: async ({ browser }, provide, testInfo) => {
    const windows: BrowserWindow[] = [];
    await provide(async (person: Person, path: string, options?: WindowOptions) => {
      const window = await BrowserWindow.take(browser, person, options);
      windows.push(window);
      await window.show(path);
      return window.page;
    });
    const errors = windows.flatMap((window) => window.errors);
    // The report of a failure describes the pages as they are when they close.
    const hasPassed = testInfo.status === 'passed';
    await Promise.all(windows.map((window) => (hasPassed ? window.release() : window.close())));
    expect(errors).toEqual([]);
  },
});

export function button(within, name: string) {
  return within.getByRole('button', { name, exact: true });
}

export function commentsIn(page) {
  return page.getByRole('article');
}

/** React does not notice the way that Playwright inserts text in Firefox, so there it is typed. */
function insertText({ keyboard }, text: string) {
  return test.info().project.name === 'firefox' ? keyboard.type(text) : keyboard.insertText(text);
}

/** Like `fill`, but in either browser. */
export async function enter(field, text: string) {
  await field.press('ControlOrMeta+a');
  await insertText(field.page(), text);
}

export async function logIn(page, user: string, password = PASSWORD) {
  const form = page.locator('form');
  await enter(form.getByLabel('User name'), user);
  await enter(form.getByLabel(/^Password/), password);
  await button(form, 'Log in').click();
}

export async function fillAccount(page, id: string, fullName: string) {
  const form = page.locator('form');
  await enter(form.getByLabel('User name'), id);
  await enter(form.getByLabel('Full name'), fullName);
  await enter(form.getByLabel('Email'), `${id}@example.com`);
  await enter(form.getByLabel(/^Password/), PASSWORD);
}

export async function typeOnLine(page, line: string, text: string) {
  await button(page, `Comment on ${line}`).click();
  await expect(page.getByLabel('Write a comment')).toBeFocused();
  await insertText(page, text);
}

/** Picks a move from the state menu and confirms it. */
export async function move(page, label: string) {
  await chooseFrom(page, 'Change state', label);
  await button(page.getByRole('dialog'), label).click();
}

/** Chooses a user or a group in a picker. */
export async function pick(within, label: string | RegExp, name: string) {
  const field = within.getByLabel(label);
  await field.fill(name);
  await field
    .page()
    .getByRole('option', { name: new RegExp(name, 'i') })
    .first()
    .click();
}

export async function chooseFrom(page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

export function withResolvers() {
  let resolve: () => void;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
