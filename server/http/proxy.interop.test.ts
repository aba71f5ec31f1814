import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findChromium } from '../../scripts/chromium.ts';
import { emptyDatabaseUrl } from '../testing/databases.ts';
import { freePort } from '../testing/free-port.ts';
import { PASSWORD, Person } from '../testing/person.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { startNginx } from '../testing/services/nginx.ts';
import { WaggleProcess } from '../testing/waggle-process.ts';

const site = {};

beforeAll(async () => {
  [site.front, site.back] = [await freePort(), await freePort()];
  site.url = `https://127.0.0.1:${site.front}/waggle`;
  const waggle = new WaggleProcess(['serve', '--data', scratchFolder(), '--port', `${site.back}`], {
    WAGGLE_ADMIN_PASSWORD: PASSWORD,
    WAGGLE_MONGO_URL: emptyDatabaseUrl(),
    WAGGLE_URL: site.url,
    WAGGLE_TRUSTED_PROXIES: '127.0.0.1',
  });
  await waggle.printed(/https:\S+\/waggle/);
  site.admin = new Person(`http://127.0.0.1:${site.back}`, 'admin');
  site.author = await site.admin.addUser('author');
  site.tree = await site.author.clone(await site.admin.addDepot('hive'));
  site.review = await site.tree.propose('Greet', { 'README.md': 'Hello, proxy\n' });
  site.browser = await chromium.launch({ executablePath: findChromium() });
  return () => waggle.stop();
});

afterAll(() => site.browser.close());

async function proxied(adapt) {
  const nginx = await startNginx(site.front, site.back, adapt);
  onTestFinished(nginx.stop);
  return nginx;
}

/** A window that has logged in through the proxy and shows the review. */
async function reviewWindow() {
  const context = await site.browser.newContext({ ignoreHTTPSErrors: true });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const requested = [];
  context.on('request', (request) => requested.push(request.url()));
  await page.goto(`${site.url}/login`);
  await page.getByLabel('User name').fill('author');
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^Notifications/ }).waitFor();
  await page.goto(`${site.url}/reviews/${site.review}`);
  await page.getByRole('button', { name: 'Comment on added line 1' }).waitFor();
  return { page, requested };
}

async function expectLiveComment(page, text) {
  await site.admin.comment(site.review, text, { file: '//hive/main/README.md', rightLine: 1 });
  await page.getByRole('article').getByText(text).waitFor();
}

const isPolling = (url) => url.includes('transport=polling');

describe('behind nginx, with TLS and a path prefix', () => {
  it('keeps every request, link and cookie under the prefix, and is live', async () => {
    await proxied();
    const { page, requested } = await reviewWindow();
    await expectLiveComment(page, 'Through the tunnel');
    expect(requested.filter(isPolling)).toEqual([]);
    const cookies = await page.context().cookies();
    expect(cookies.toSorted((one, other) => one.name.localeCompare(other.name))).toMatchObject([
      { name: 'waggle', path: '/waggle', secure: true },
      { name: 'waggle_browser', path: '/waggle/', secure: true },
    ]);

    const [edit] = (await site.author.post('edits', { path: '//hive/main/README.md' })).edits;
    const { uri } = await site.author.post('links', { uri: `${site.url}/files/hive/main` });
    const stops = [
      [`${site.url}/reviews/${site.review}`, 'Through the tunnel'],
      [`${site.url}/edits/${edit.id}`, 'Hello'],
      [`${site.url}/files/hive/main/README.md`, 'Hello'],
      [`${site.url}/activity`, 'Greet'],
      [`${site.url}/depots`, `git clone ${site.url}/git/hive.git`],
      [uri, 'README.md'],
    ];
    const linked = [];
    for (const [url, text] of stops) {
      await page.goto(url);
      await page.getByText(text).first().waitFor();
      linked.push(...(await page.$$eval('a[href]', (links) => links.map(({ href }) => href))));
    }
    const isStray = (url) => url.startsWith('http') && !`${url}/`.startsWith(`${site.url}/`);
    expect([...requested, ...linked].filter(isStray)).toEqual([]);
  });

  it('takes a large push, and prints the public address of its review', async () => {
    const { certificate } = await proxied();
    const remote = `${site.url.replace('//', `//author:${encodeURIComponent(PASSWORD)}@`)}/git/hive.git`;
    await site.tree.git('config', 'http.sslCAInfo', certificate);
    await site.tree.commit('Add noise', { 'noise.bin': randomBytes(3_000_000) });
    const { stderr } = await site.tree.attempt('push', '-o', 'new', remote, 'HEAD:refs/for/main');
    expect(stderr).toContain(`${site.url}/reviews/`);
  });

  it("counts failed sign-ins by the client's own address, whatever it claims", async () => {
    const ca = readFileSync((await proxied()).certificate);
    await site.admin.addUser('target');
    async function statusFrom(localAddress, password, claimed = '203.0.113.1') {
      const headers = { 'X-Forwarded-For': claimed };
      const options = { ca, localAddress, headers, auth: `target:${password}`, agent: false };
      const [response] = await once(get(`${site.url}/api/v11/session`, options), 'response');
      return response.resume().statusCode;
    }
    for (let guess = 1; guess <= 10; guess++) {
      expect(await statusFrom('127.0.0.2', 'wrong', `203.0.113.${guess}`)).toBe(401);
    }
    expect(await statusFrom('127.0.0.2', PASSWORD, '203.0.113.99')).toBe(429);
    expect(await statusFrom('127.0.0.3', PASSWORD)).toBe(200);
  });

  it('shows comments live where WebSockets are blocked', async () => {
    await proxied((manual) => manual.replace('Upgrade $http_upgrade', 'Upgrade ""'));
    const { page, requested } = await reviewWindow();
    await expectLiveComment(page, 'The long way round');
    expect(requested.filter(isPolling)).not.toEqual([]);
  });

  it('works when the proxy drops the prefix, and for a browser that comes past it', async () => {
    await proxied((manual) => manual.replace(':3000;', ':3000/;'));
    const { page } = await reviewWindow();
    await expectLiveComment(page, 'No prefix');
    await page.goto(`${site.admin.url}/reviews/${site.review}`, { waitUntil: 'commit' });
    await page.getByRole('article').getByText('No prefix').waitFor();
    expect(page.url()).toContain(`${site.admin.url}/waggle/reviews/${site.review}`);
  });
});
