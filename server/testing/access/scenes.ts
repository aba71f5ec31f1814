// A team at work, staged three times: in the open, in a private project, and in a restricted depot.
import { vi } from 'vitest';
import { contextFor, SYSTEM } from '../../core/context.ts';
import { nextId } from '../../core/ids.ts';
import { type Person, upload } from '../person.ts';

export const INSIDERS = ['author', 'member', 'moderator', 'owner'];
export const ROLES = ['visitor', 'stranger', ...INSIDERS, 'admin', 'super'];

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

/** One person for each role. `member` is in the projects only through a subgroup. */
export async function gather({ admin: root, visitor }: Record<string, Person>) {
  const cast = { visitor, super: root, admin: await root.addUser('manager', 'admin') };
  for (const id of ['stranger', ...INSIDERS]) cast[id] = await root.addUser(id);
  await root.post('groups', { name: 'inner', users: ['member'] });
  await root.post('groups', { name: 'crew', owners: ['owner'], subgroups: ['inner'] });
  await cast.stranger.call('PUT', 'users/stranger/avatar', upload('me.png', PIXEL));
  return cast;
}

/** The same commit shelved once more. A push for each would take most of the table's time. */
async function copyOf({ app, db }, id: number) {
  const ctx = contextFor(app, SYSTEM);
  const copy = { ...(await db.changes.findOne({ id })), id: await nextId(ctx, 'change') };
  await db.changes.insert(copy);
  const pointer = { kind: 'shelf', change: copy.id };
  await app.depots.open(copy.depot).movePointers([{ pointer, from: null, to: copy.commit }]);
  return copy.id;
}

/** All that is written in a scene holds its `secret`, so a leak shows in any reply. */
export async function stage(cast, kind: 'open' | 'private' | 'restricted') {
  const { author, owner } = cast;
  const secret = `hush${kind}`;
  const depot = kind;
  const files = { 'README.md': 'Hello\n', 'a.txt': 'a\n' };
  const tree = await cast.super.addDepotFor(author, depot, files);
  const project = kind === 'private' ? 'veiled' : `team-${kind}`;
  const [file, readme] = ['a.txt', 'README.md'].map((name) => `//${depot}/main/${name}`);
  await owner.post('projects', {
    name: project,
    private: kind === 'private',
    owners: ['owner'],
    members: ['author', 'swarm-group-crew'],
    branches: [{ name: 'Main', paths: `//${depot}/main/...`, moderators: ['moderator'] }],
  });
  if (kind === 'restricted') {
    await cast.super.call('PUT', `depots/${depot}/access`, { readers: [], writers: INSIDERS });
  }

  let made = 0;
  const pushNew = async (ref: string) => {
    await tree.git('checkout', '--detach', 'origin/main');
    await tree.commit(`Work on ${secret}`, { 'a.txt': `${secret} ${++made}\n` });
    return tree.push(ref);
  };
  // Two, so that the next one always differs from a review's latest version.
  const shelves = [];
  let copied = 0;
  while (shelves.length < 2) shelves.push((await pushNew('refs/shelve/main')).change);
  const scene = {
    kind,
    author,
    secret,
    depot,
    project,
    file,
    tree,
    path: file.slice(2),
    wall: `project-${project}`,
    newReview: async () =>
      (await author.post('reviews', { change: await scene.newChange() })).reviews[0].id,
    newChange: async () => copyOf(cast, shelves[++copied % shelves.length]),
    pushNew,
    newComment: async (more = {}) =>
      (await author.post(`reviews/${scene.review}/comments`, { body: secret, ...more })).comments[0]
        .id,
    newDraft: async () =>
      (await author.post(`drafts/reviews/${scene.review}`, { body: secret })).drafts[0].id,
    newEdit: async (path = readme) =>
      (await author.post('edits', { path, review: scene.review })).edits[0].id,
  };
  scene.review = (await pushNew('refs/for/main')).review;
  [{ change: scene.change }] = (await author.review(scene.review)).versions;
  [{ id: scene.attachment }] = (
    await author.post('attachments', upload('a.txt', secret))
  ).attachments;
  scene.comment = await scene.newComment({
    body: `${secret}\n\`\`\`suggestion\nb\n\`\`\``,
    context: { file, rightLine: 1 },
    attachments: [scene.attachment],
  });
  const run = { test: secret, status: 'pass' };
  [{ id: scene.run }] = (await cast.super.post(`reviews/${scene.review}/testruns`, run)).testruns;
  scene.draft = await scene.newDraft();
  scene.edit = await scene.newEdit(file);
  [
    {
      left: { id: scene.content },
    },
  ] = (await author.get(`reviews/${scene.review}/files`)).files;

  const archive = async () => (await author.get(`archives?path=${depot}/main`)).archive;
  await vi.waitUntil(async () => (await archive()).success, { timeout: 20_000 });
  scene.digest = (await archive()).digest;
  return scene;
}
