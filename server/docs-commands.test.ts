import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packageRoot } from './core/package.ts';
import { loadSettings } from './core/settings/load-settings.ts';
import { PASSWORD } from './testing/person.ts';
import { scratchFolder } from './testing/scratch.ts';
import { startGitHost, UPSTREAM_PASSWORD } from './testing/services/upstream.ts';
import { newDatabaseUrl, sharedServer } from './testing/test-server.ts';

const world = sharedServer();

function blockOf(file, language, words) {
  const blocks = readFileSync(file, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms);
  const found = [...blocks].find(([, kind, code]) => kind === language && code.includes(words));
  if (!found) throw new Error(`${file} has no ${language} block with "${words}".`);
  return found[2];
}

/** Runs the shell block that holds `words`, with this test's values in place of its samples. */
async function run(file, words, { samples = {}, cwd = scratchFolder(), env = {} } = {}) {
  const swaps = Object.entries({ 'http://127.0.0.1:3000': world.url, ...samples });
  const script = swaps.reduce(
    (text, [sample, value]) => text.replaceAll(sample, value),
    blockOf(file, 'sh', words),
  );
  const waggle = `waggle() { "${process.execPath}" "${packageRoot}/scripts/waggle.js" "$@"; }`;
  const home = scratchFolder();
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Author\nemail = author@example.com\n');
  const { stdout, stderr } = await promisify(execFile)('sh', ['-ec', `${waggle}\n${script}`], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, USER: 'reviewer', TOKEN: PASSWORD, ...env },
  });
  return { stdout, stderr };
}

describe("the manual's Git commands", () => {
  it('ask for a review', async () => {
    const { tree } = await world.newDepot();
    await tree.commit('Work', { 'a.txt': 'a\n' });
    const { stderr } = await run('README.md', 'git push', { cwd: tree.folder });
    expect(stderr).toMatch(/New review \d+: Work/);
  });

  it('go from an empty depot to a first committed review', async () => {
    await world.admin.post('depots', { name: 'demo' });
    const author = await world.admin.addUser('demo-author');
    const reviewer = await world.admin.addUser('demo-reviewer');
    const page = 'docs/first-review.md';
    const folder = scratchFolder();
    const cwd = join(folder, 'demo');
    const samples = {
      '@127.0.0.1:3000': `:${encodeURIComponent(PASSWORD)}@${new URL(world.url).host}`,
    };
    await run(page, 'git clone', { cwd: folder, samples });

    const [, id] = /New review (\d+)/.exec((await run(page, '-o reviewer', { cwd })).stderr);
    const turns = async () => (await author.review(id)).turns.map(({ user }) => user);
    expect(await turns()).toEqual(['demo-reviewer']);
    const context = { file: '//demo/main/sum.js', rightLine: 2 };
    const comment = await reviewer.comment(id, 'This throws on an empty list.', context);
    expect((await run(page, '--amend', { cwd })).stderr).toContain('Version 2');
    expect(await turns()).toEqual(['demo-author']);
    await author.post(`comments/${comment.id}`, { body: 'Fixed.' });
    expect(await turns()).toEqual(['demo-reviewer']);

    await reviewer.move(id, 'approved:commit');
    await run(page, 'git switch', { cwd });
    expect(readFileSync(join(cwd, 'sum.js'), 'utf8')).toContain('a + b, 0');
  });

  it('push a stack, and take an applied suggestion into its bottom', async () => {
    const { depot, tree } = await world.newDepot();
    const cwd = tree.folder;
    await tree.commit('Bottom', { 'a.txt': 'a\n' });
    await tree.commit('Top', { 'b.txt': 'b\n' });
    const pushStack = () => run('docs/stacks-and-rework.md', '-o stack', { cwd });
    const [, id] = /New review (\d+): Bottom/.exec((await pushStack()).stderr);

    const context = { file: `//${depot}/main/a.txt`, rightLine: 1 };
    const comment = await world.reviewer.comment(id, '```suggestion\nA\n```', context);
    await world.author.post(`reviews/${id}/suggestions/apply`, { comments: [comment.id] });
    await run('docs/comments.md', 'git pull', { cwd, samples: { '12/3': `${id}/2` } });

    expect((await pushStack()).stderr).toContain(`Nothing differs from version 2 of review ${id}`);
  });
});

describe("the manual's calls with curl", () => {
  it('vote, comment with an attachment, find a review and report activity', async () => {
    const { id } = await world.newReview();
    const [{ change }] = (await world.author.review(id)).versions;
    const samples = { 'reviews/12': `reviews/${id}`, '[]=11': `[]=${change}` };
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'trace.png'), 'A picture');
    await world.admin.addUser('ci');

    await run('docs/api.md', 'vote=up', { samples });
    await run('docs/api-reviews.md', 'trace.png', { samples, cwd });
    await run('docs/swarm-api.md', 'type=build', { samples });
    const found = await run('docs/swarm-api.md', 'fields=', { samples });

    expect(JSON.parse(found.stdout).reviews).toEqual([{ id, state: 'needsReview' }]);
    expect((await world.author.review(id)).upVotes).toEqual(['reviewer']);
    expect((await world.author.get(`reviews/${id}/comments`)).comments).toMatchObject([
      { body: 'It fails here', taskState: 'open', attachments: [1] },
    ]);
    const { activity } = await world.author.get('activity');
    expect(activity[0]).toMatchObject({ user: 'ci' });
  });

  it('set up a mirror', async () => {
    const host = await startGitHost();
    onTestFinished(() => host.close());
    const { url } = await host.addRepository();
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'token.txt'), UPSTREAM_PASSWORD);

    const samples = { 'https://git.example.com/team/app.git': url };
    await run('docs/api-repositories.md', 'curl', { samples, cwd });
    await expect
      .poll(async () => (await world.admin.get('mirrors')).mirrors[0]?.fetched)
      .toBeTruthy();
  });
});

describe("the manual's waggle commands", () => {
  it('log in and ask a group for a review', async () => {
    await world.admin.post('groups', { name: 'backend', users: ['reviewer'] });
    const { tree } = await world.newDepot();
    writeFileSync(join(tree.folder, 'README.md'), 'Indexed\n');

    // There is no terminal to ask for the password.
    const login = `echo "$TOKEN" | waggle login ${world.url} --user author --password-stdin`;
    const samples = { 'waggle login https://review.example.com': login };
    const { stdout } = await run('docs/command-line.md', 'login', { samples, cwd: tree.folder });
    const [, id] = /New review (\d+): Index the titles/.exec(stdout);
    expect((await world.author.review(id)).participants).toContain('swarm-group-backend');
  });

  it('back up, restore and examine the copy', async () => {
    const [backups, data] = [scratchFolder(), scratchFolder()];
    await run('docs/operations.md', '/mnt/backups', {
      samples: { '/mnt/backups': backups },
      env: { WAGGLE_DATA: world.app.settings.data },
    });
    const { stdout } = await run('docs/operations.md', 'waggle doctor', {
      samples: {
        'waggle-20261225T030000Z.tar.gz': join(backups, readdirSync(backups)[0]),
        // It also judges the disk, which may be a small one here.
        'doctor --data /var/lib/waggle/data': `doctor --data ${data} || true`,
        '/var/lib/waggle/data': data,
      },
      env: { WAGGLE_MONGO_URL: newDatabaseUrl() },
    });
    expect(stdout).toMatch(/^ok +Attachments/m);
  });
});

describe("the manual's settings", () => {
  it.each([
    ['settings', '"port"'],
    ['sign-on', '"oidc"'],
    ['sign-on', '"ldap"'],
  ])('on the page %s, with %s, are taken', (page, words) => {
    const data = scratchFolder();
    writeFileSync(join(data, 'waggle.json'), blockOf(`docs/${page}.md`, 'json', words));
    const secrets = {
      '"oidc"': { WAGGLE_OIDC_CLIENT_SECRET: 'secret' },
      '"ldap"': { WAGGLE_LDAP_BIND_PASSWORD: 'secret' },
    };
    expect(() => loadSettings({ data }, secrets[words] ?? {})).not.toThrow();
  });
});
