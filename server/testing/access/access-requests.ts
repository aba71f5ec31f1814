// Requests for the rows of the access table. Each function prepares what its call needs.
import { PASSWORD, upload } from '../person.ts';
import { PIXEL } from './scenes.ts';

let serial = 0;
export const unique = () => `new${++serial}`;

export const body = (value) => () => ({ body: value });
export const text = body({ body: 'Hm' });
export const ofPath = (scene) => ({ query: { path: scene.path } });
export const ofFolder = (scene) => ({ query: { path: `${scene.depot}/main` } });
export const inTopic = (scene) => ({ body: { topic: `reviews/${scene.review}`, body: 'Hm' } });
export const marking = (scene) => ({ body: { version: 1, path: scene.file } });
export const file = () => ({ body: upload('a.png', PIXEL) });
export const invitation = () => ({ body: { email: `${unique()}@example.com` } });
export const freshComment = async (scene) => ({ id: await scene.newComment() });

/** A change that the caller may not see is refused as a field's value, with a 400. */
export const freshChange = async (scene) => ({
  body: { change: await scene.newChange(), description: 'Hm' },
  isRefusal: (reply) => JSON.stringify(reply).includes('There is no change'),
});

/** Adds the change to a separate review, so that the scene's review stays at version 1. */
export function addedChange(field) {
  return async (scene) => {
    scene.growing ??= await scene.newReview();
    const { versions } = await scene.author.review(scene.growing);
    let change = await scene.newChange();
    const [{ commit }] = (await scene.author.get(`changes/${change}`)).changes;
    if (commit === versions.at(-1).commit) change = await scene.newChange();
    return { id: scene.growing, body: { [field]: change } };
  };
}

/** Each role has a draft of its own, if it can make one. */
export function ownDraft(scene) {
  return {
    async bodyFor(person) {
      const { json } = await person.send('POST', `drafts/reviews/${scene.review}`, { body: 'Hm' });
      return { drafts: json.data?.drafts.map(({ id }) => id) ?? [] };
    },
  };
}

/** An edit with something to save: its file has a new name. */
export async function savableEdit({ author, depot }) {
  const [{ id, files }] = (await author.post('edits', { path: `//${depot}/main/README.md` })).edits;
  await author.call('PATCH', `edits/${id}/files`, { key: files[0].key, path: `${unique()}.md` });
  return { id, body: { action: 'shelve', description: 'Renamed' } };
}

/** A branch has one review, so each try gets a new name for the same commit. */
export async function topicBranch(scene, { app }) {
  scene.topic ??= await scene.pushNew('refs/heads/topic');
  const depot = app.depots.open(scene.depot);
  const [to, name] = [(await depot.branches()).get('topic'), unique()];
  await depot.movePointers([{ pointer: { kind: 'branch', name }, from: null, to }]);
  return { body: { base: 'main', head: name } };
}

export const confirmed = body({ currentPassword: PASSWORD });
export const freshAccount = async (_scene, { admin }) =>
  (await admin.post('serviceaccounts', { User: unique() })).users[0];

/** The default allow-list refuses this address, so nothing is called. */
export const definition = () => ({ body: { name: unique(), url: 'http://127.0.0.1/' } });

export function owned(kind, more = { shared: true }) {
  return async (_scene, { owner }, method) => {
    const { body } = definition();
    const [{ id }] = (await owner.post(kind, { ...body, ...more }))[kind];
    return method === 'GET' ? { id } : { body, id };
  };
}

/** No call makes a task fail at once, so this one is put there. */
export async function failedTask(_scene, { db }) {
  const id = unique();
  const task = { id, type: 'turns.check', payload: {}, actor: null, attempts: 1, review: null };
  await db.failedTasks.insert({ ...task, reason: 'No', failed: new Date() });
  return { id };
}

export const newJob = { fields: { Description: 'It stings' } };

/** A job that the scene's review fixes. */
export async function fixedJob(scene, { author }) {
  if (!scene.job) {
    [{ number: scene.job }] = (await author.post('jobs', newJob)).jobs;
  }
  await author.call('PUT', `changes/${scene.review}/jobs/${scene.job}`);
  return {};
}

export async function freshFinding(scene, cast) {
  const uuid = crypto.randomUUID();
  const review = `reviews/${scene.review}`;
  const { testruns } = await cast.super.post(`${review}/testruns`, {
    test: 'lint',
    status: 'pass',
    uuid,
  });
  const findings = [{ file: 'a.txt', message: scene.secret }];
  await cast.visitor.post(`testruns/${testruns[0].id}/findings/${uuid}`, { findings });
  const { checks } = await cast.super.get(`${review}/findings`);
  return { body: { findings: [checks[0].findings[0].id] } };
}

/** Paused, and at an address that the default allow-list refuses, so nothing is called. */
export const webhook = () => ({
  body: { ...definition().body, events: ['depot.added'], paused: true },
});

/** Replaces the owner's other webhooks, since their number is limited. */
async function onlyWebhook(owner, more = {}) {
  for (const { id } of (await owner.get('webhooks')).webhooks) {
    await owner.call('DELETE', `webhooks/${id}`);
  }
  return (await owner.post('webhooks', { ...webhook().body, ...more })).webhooks[0].id;
}

export async function ownedWebhook(_scene, { owner }, method) {
  const id = await onlyWebhook(owner);
  return method === 'PUT' || method === 'PATCH' ? { ...webhook(), id } : { id };
}

/** Its webhook is paused at once, so that the tests after it add no deliveries. */
export async function ownedDelivery(_scene, { owner, admin }) {
  const id = await onlyWebhook(owner, { paused: false });
  await admin.post('depots', { name: unique() });
  await owner.call('PATCH', `webhooks/${id}`, { paused: true });
  return { id: (await owner.get(`webhooks/${id}/deliveries`)).deliveries[0].id };
}

/** The upstream is the open scene's depot, on this same server. */
export const newMirror = (_scene, { author }) => ({
  body: { name: unique(), url: author.remote('open') },
});

export async function toMirror(scene, cast) {
  const { name, url } = newMirror(scene, cast).body;
  await cast.admin.post('depots', { name });
  return { params: { name }, body: { url } };
}

export async function freshLock({ depot }, { author }) {
  const path = `/git/${depot}.git/info/lfs/locks`;
  const { json } = await author.send('POST', path, { path: unique() });
  return { id: json.lock.id, query: { force: true } };
}

export const inactive = body({ notUpdatedSince: '2001-01-01', description: 'Old' });

export async function toNeedsRevision(scene, cast) {
  await cast.super.move(scene.review, 'needsReview');
  return { body: { state: 'needsRevision' }, refusal: 409 };
}

/** First adds the group `inner` as a reviewer, or takes it off, so that the call is a change. */
export function withInner(method, asked) {
  return async (scene, { author }) => {
    const id = 'swarm-group-inner';
    await author.call(method, `reviews/${scene.review}/participants`, { participants: [id] });
    return { body: asked, params: { reviewer: id } };
  };
}

export const isInvalid = ({ isValid }) => isValid === false;
export const whoIsIn = () => ({ isRefusal: isInvalid });

export const asJson = () => ({ query: { format: 'json' } });

export async function newcomer(_scene, { db }) {
  const name = unique();
  const person = { id: serial, name, fullName: null, email: null, isVerified: false, asked: 0 };
  await db.newcomers.insert({ ...person, subject: name, expires: new Date(Date.now() + 600_000) });
  return { id: person.id };
}

/** The host is Waggle's own address, which is refused only after the caller's rights were asked. */
export const newHostImport = (_scene, { author }) => ({
  body: { name: unique(), kind: 'gitea', url: `${author.url}/team/app` },
  failsOn: 'url',
});

export async function hostImport(_scene, { admin, db }) {
  const name = unique();
  await admin.post('depots', { name });
  const place = { run: name, kind: 'gitea', url: 'https://example.com/team/app', page: 1 };
  const pulls = { ...place, status: 'done', done: 0, resumes: null, problem: null };
  await db.depots.update({ name }, { $set: { pulls } });
  return { params: { name } };
}
