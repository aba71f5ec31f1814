// Stores one of everything, and records the API's replies for later releases to be compared with.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { contextFor, SYSTEM } from '../core/context.ts';
import { backUp } from '../features/admin/index.ts';
import {
  fixedJob,
  freshFinding,
  freshLock,
  owned,
  ownedWebhook,
} from './access/access-requests.ts';
import { gather, stage } from './access/scenes.ts';
import { edit } from './editing.ts';
import type { Person } from './person.ts';
import { newPublicKey } from './ssh.ts';
import { startTestServer } from './test-server.ts';

/** JSON, or the bytes of a file. Links lose the server's address, which differs between runs. */
export async function readAs(person: Person, path: string) {
  const { status, json, text } = await person.send('GET', path);
  return { status, body: json ? JSON.parse(text.replaceAll(person.url, '')) : text };
}

async function fill(cast) {
  const { author, member, owner } = cast;
  const [open, hidden, restricted] = [
    await stage(cast, 'open'),
    await stage(cast, 'private'),
    await stage(cast, 'restricted'),
  ];
  await member.vote(open.review);
  await member.post(`comments/${open.comment}`, { body: 'A task, for @author', taskState: 'open' });
  await member.post(`comments/${open.comment}/like`);
  await member.post(`followers/project/${open.project}`);
  await author.call('PATCH', 'preferences', { ignore_whitespace: true });
  await author.post(`reviews/${open.review}/files/read`, { version: 1, path: open.file });
  await open.tree.amend('A second version', { 'b.txt': 'b\n' });
  await open.tree.push(`refs/reviews/${open.review}`);
  await cast.super.move(restricted.review, 'approved:commit');
  await fixedJob(open, cast);
  await freshFinding(open, cast);
  await freshLock(open, cast);
  await owned('workflows')(open, cast);
  await owned('testdefinitions')(open, cast);
  await ownedWebhook(open, cast);
  await owner.post(`walls/${open.wall}/links`, { name: 'Hall' });
  await owner.call('PUT', `walls/${open.wall}/layout`, { hidden: [], overdueHours: 8 });
  await author.call('PUT', `reviews/${open.review}/labels`, { labels: ['sample'] });
  const steps = [{ file: 'b.txt', line: 1, text: 'Begin here' }];
  await author.call('PUT', `reviews/${open.review}/tour`, { steps });
  await member.post(`reviews/${open.review}/chat`, { body: 'In the chat' });
  await author.post('views', { name: 'Mine', search: 'author=author', tab: 'opened' });
  await author.post('keys', { name: 'Laptop', key: newPublicKey() });
  const rules = [{ branch: 'main', approvals: 1, resolved: true }];
  await cast.super.call('PUT', `depots/${hidden.depot}/rules`, { rules });

  const [typing, partner] = [
    await edit(author, `//open/main/README.md`),
    await edit(member, `//open/main/README.md`),
  ];
  typing.replace('Hello', 'Typed and not saved');
  await expect.poll(partner.read).toBe(typing.read());
  const unsaved = { id: typing.id, key: '//open/main/README.md', text: typing.read() };
  return { scenes: [open, hidden, restricted], unsaved };
}

function pathsOf(scenes) {
  const [open] = scenes;
  const ofScene = ({ review, depot, attachment, path }) => [
    ...['', '/files', '/comments', '/testruns', '/findings'].map(
      (part) => `reviews/${review}${part}`,
    ),
    `drafts/reviews/${review}`,
    `attachments/${attachment}/contents`,
    `files/${path}`,
    `changes?path=//${depot}/main/...`,
  ];
  return {
    author: [
      ...scenes.flatMap(ofScene),
      ...['tour', 'chat', 'commits'].map((part) => `reviews/${open.review}/${part}`),
      `reviews/${scenes[1].review}/requirements`,
      'keys',
      'preferences',
      'jobs',
      `jobs/${open.job}/fixes`,
      'depots/open/locks',
      'activity',
    ],
    owner: [
      'groups',
      'projects',
      'workflows',
      'testdefinitions',
      'webhooks',
      `walls/${open.wall}/links`,
    ],
    stranger: [
      'reviews',
      'projects',
      'depots',
      'users/stranger/avatar',
      `followers/project/${open.project}`,
      `reviews/${scenes[1].review}`,
    ],
    admin: ['users', 'depots', 'search?q=hush', `depots/${scenes[1].depot}/rules`],
  };
}

/** Writes `<base>.tar.gz` and `<base>.json`. */
export async function recordSample(base: string) {
  const server = await startTestServer();
  const cast = await gather(server);
  const { scenes, unsaved } = await fill(cast);
  const [{ token }] = (await cast.author.post('tokens', { name: 'Of a test account' })).tokens;
  const { tasks } = server.app.database.tables;
  await server.app.projector.catchUp();
  await expect.poll(() => tasks.count({ due: { $lte: new Date(Date.now() + 10_000) } })).toBe(0);

  const replies = [];
  for (const [user, paths] of Object.entries(pathsOf(scenes))) {
    const person = user === 'admin' ? server.admin : cast[user];
    for (const path of paths) replies.push({ user, path, ...(await readAs(person, path)) });
  }
  // It names this run's database.
  rmSync(join(server.app.settings.data, 'waggle.json'));
  await backUp(contextFor(server.app, SYSTEM), `${base}.tar.gz`);
  writeFileSync(`${base}.json`, `${JSON.stringify({ token, unsaved, replies }, null, 2)}\n`);
  await server.stop();
}
