// Who may use each call that the app itself uses.
import { addDays } from '../../../models/rules/feeds/calendar.ts';
import { DEFAULT_SPEC } from '../../../models/rules/jobs/jobs.ts';
import { PASSWORD, upload } from '../person.ts';
import { newPublicKey } from '../ssh.ts';
import {
  addedChange,
  body,
  confirmed,
  definition,
  failedTask,
  file,
  fixedJob,
  freshAccount,
  freshChange,
  freshComment,
  freshFinding,
  freshLock,
  hostImport,
  invitation,
  marking,
  newcomer,
  newHostImport,
  newJob,
  newMirror,
  ofFolder,
  ofPath,
  ownDraft,
  owned,
  ownedDelivery,
  ownedWebhook,
  savableEdit,
  text,
  toMirror,
  topicBranch,
  unique,
  webhook,
} from './access-requests.ts';
import {
  ADMINS,
  ANYONE,
  AUTHOR,
  byMethods,
  each,
  MANAGERS,
  MOVERS,
  OWNER,
  OWNERS,
  SELF,
  USERS,
} from './rows.ts';
import { INSIDERS } from './scenes.ts';

const newView = () => ({ name: unique(), search: '', tab: 'opened' });

const oneStop = ({ file, secret }) => ({ steps: [{ file, line: 1, text: secret }] });
const daysFromNow = (count) => addDays(new Date().toISOString().slice(0, 10), count);
const period = () => ({
  params: { table: 'reviews' },
  query: { from: daysFromNow(-1), to: daysFromNow(1) },
});

export const API = {
  'GET /session': [USERS, 'site'],
  'POST /session': [ANYONE, 'site', body({ username: 'stranger', password: PASSWORD })],
  'DELETE /session': [ANYONE, 'site'],
  'POST /setup': [[], 'site', body({ User: 'x', Email: 'x@y', Password: PASSWORD, token: 'x' })],
  'GET /site': [ADMINS, 'site'],
  'PATCH /site': [ADMINS, 'site', body({ requireLogin: false })],
  ...each('GET /', ['about', 'help'], [ANYONE, 'site']),
  'GET /help/:page': [ANYONE, 'site'],
  'GET /queue': [USERS, 'site'],
  ...each('GET /', ['settings', 'caches', 'audit', 'queue/tasks'], [ADMINS, 'site']),
  ...each('GET /info/', ['log', 'runtime'], [ADMINS, 'site']),
  ...each('POST /', ['settings/reload', 'caches/verify', 'queue/ping'], [ADMINS, 'site']),
  'PATCH /settings': [ADMINS, 'site', body({})],
  'POST /settings/testmail': [ADMINS, 'site', body({ to: 'someone@example.com' })],
  'POST /queue/workers': [ADMINS, 'site'],
  'DELETE /queue/workers': [
    ADMINS,
    'site',
    async (_scene, cast) => void (await cast.super.send('POST', 'queue/workers')),
  ],
  'POST /queue/failed/:id/retry': [ADMINS, 'site', failedTask],
  'DELETE /queue/failed/:id': [ADMINS, 'site', failedTask],

  ...each('GET /users', ['', '/:id', '/:id/avatar', '/:id/following'], [ANYONE, 'site']),
  'POST /users': [
    ADMINS,
    'site',
    () => ({ body: { User: unique(), Email: `${unique()}@example.com`, Password: PASSWORD } }),
  ],
  'PATCH /users/:id': [SELF, 'site', body({ fullName: 'A Stranger' })],
  'PUT /users/:id/password': [
    SELF,
    'site',
    body({ password: PASSWORD, currentPassword: PASSWORD }),
  ],
  ...each('POST /users/:id/', ['disable', 'enable'], [ADMINS, 'site', freshAccount]),
  'GET /users/:id/sign-on': [SELF, 'site'],
  // With a pending key, a wrong code is refused and a right one ends sign-in by password alone.
  'POST /second-factor/confirm': [
    USERS,
    'site',
    async (_scene, { db }) => {
      await db.secondFactors.delete({ id: { $in: ['manager', 'admin', ...USERS] } });
      return { body: { code: '000000' } };
    },
  ],
  ...each('POST /second-factor', ['', '/recovery-codes'], [USERS, 'site', confirmed]),
  ...each(
    'DELETE /users/:id/',
    ['second-factor', 'identities/:provider'],
    [SELF, 'site', confirmed],
  ),
  'POST /session/oidc': [ANYONE, 'site'],
  'POST /session/oidc/finish': [[], 'site', body({ query: 'state=wrong' })],
  'POST /identities/oidc': [USERS, 'site', confirmed],
  'POST /identities/ldap': [
    USERS,
    'site',
    body({ username: 'x', password: 'x', currentPassword: PASSWORD }),
  ],
  'DELETE /users/:id/avatar': [SELF, 'site'],
  'PUT /users/:id/avatar': [SELF, 'site', file],
  'GET /users/:id/handover': [ADMINS, 'site', () => ({ query: 'to=manager' })],
  'POST /users/:id/handover': [ADMINS, 'site', body({ to: 'manager' })],
  'POST /users/:id/unfollowall': [SELF, 'site'],
  'GET /tokens': [USERS, 'site'],
  'POST /tokens': [USERS, 'site', () => ({ body: { name: unique() } })],
  'DELETE /tokens/:id': [
    AUTHOR,
    'site',
    async (_scene, { author }) => (await author.post('tokens', { name: unique() })).tokens[0],
  ],
  'GET /keys': [USERS, 'site'],
  'POST /keys': [USERS, 'site', () => ({ body: { key: newPublicKey() } })],
  'DELETE /keys/:id': [
    AUTHOR,
    'site',
    async (_scene, { author }) => (await author.post('keys', { key: newPublicKey() })).keys[0],
  ],
  'POST /mirrors/keys': [ADMINS, 'site', body({ name: 'planned' })],
  'POST /serviceaccounts': [ADMINS, 'site', () => ({ body: { User: unique() } })],
  ...byMethods(['GET', 'POST'], '/serviceaccounts/:id/tokens', [
    ADMINS,
    'site',
    async (_scene, { admin }, method) => ({
      id: (await admin.post('serviceaccounts', { User: unique() })).users[0].id,
      body: method === 'POST' ? { name: 'CI' } : undefined,
    }),
  ]),
  'GET /preferences': [ANYONE, 'site'],
  'GET /users/:id/preferences': [SELF, 'site'],
  'PATCH /preferences': [USERS, 'site', body({ ignore_whitespace: false })],

  'GET /users/:id/notifications': [SELF, 'site'],
  'PATCH /users/:id/notifications': [['stranger'], 'site'],
  'GET /groups/:id/notifications': [ANYONE, 'site'],
  'PATCH /groups/:id/notifications': [OWNER, 'site'],
  'GET /inbox': [USERS, 'site'],
  'POST /inbox/read': [USERS, 'site'],
  ...byMethods(['GET', 'POST'], '/reviews/:id/comments/notify', [USERS, 'review']),
  'GET /newcomers': [ADMINS, 'site'],
  'POST /newcomers/:id/admit': [ADMINS, 'site', newcomer],
  'DELETE /newcomers/:id': [ADMINS, 'site', newcomer],
  'GET /invitations': [ADMINS, 'site'],
  'POST /invitations': [ADMINS, 'site', invitation],
  'DELETE /invitations/:id': [
    ADMINS,
    'site',
    async (_scene, { admin }) =>
      (await admin.post('invitations', invitation().body)).invitations[0],
  ],
  'POST /password-resets': [ANYONE, 'site', body({ user: 'nobody' })],
  'GET /unsubscribe/:key': [ANYONE, 'site'],
  // These need the secret from a mail, so every role is refused.
  'POST /unsubscribe/:key': [[], 'site'],
  'GET /invitations/open/:token': [[], 'site'],
  'GET /password-resets/:token': [[], 'site'],
  'POST /invitations/accept': [[], 'site', body({ User: 'x', Password: PASSWORD, token: 'x' })],
  'POST /password-resets/finish': [[], 'site', body({ password: PASSWORD, token: 'x' })],

  ...each('GET /groups', ['', '/:id'], [ANYONE, 'site']),
  'POST /groups': [ADMINS, 'site', () => ({ body: { name: unique(), users: ['member'] } })],
  'PATCH /groups/:id': [OWNER, 'site', body({ description: 'Us' })],
  'DELETE /groups/:id': [OWNER, 'site'],

  'GET /projects': [ANYONE, 'site'],
  'GET /projects/:id': [ANYONE, 'project'],
  'POST /projects': [USERS, 'site', () => ({ body: { name: unique(), members: ['member'] } })],
  'PATCH /projects/:id': [OWNERS, 'project', body({ description: 'Ours' })],
  'DELETE /projects/:id': [
    OWNERS,
    'project',
    async (scene, { owner }) => {
      const people = { owners: ['owner'], members: INSIDERS };
      const project = { ...people, name: unique(), private: scene.kind === 'private' };
      return (await owner.post('projects', project)).projects[0];
    },
  ],
  // Administrators must confirm a private project's paths, so they are told its name.
  'GET /confirmations': [ADMINS, 'site', () => ({ mayName: 'veiled' })],
  // An administrator may confirm a private project too. Without paths, this one affects no scene.
  'POST /projects/:id/confirm': [
    ADMINS,
    'site',
    async (_scene, { owner }) =>
      (await owner.post('projects', { name: unique(), members: ['owner'] })).projects[0],
  ],
  'POST /projects/:id/release': [
    OWNER,
    'site',
    async (_scene, { owner }) =>
      (await owner.post('projects', { name: unique(), members: ['member'] })).projects[0],
  ],
  'POST /privacy/preview': [
    USERS,
    'site',
    () => ({ body: { name: unique(), members: ['member'] } }),
  ],
  'GET /projects/:id/exposure': [OWNERS, 'project'],
  'GET /followers/:type/:id': [ANYONE, 'project'],
  'POST /followers/:type/:id': [USERS, 'project'],
  'DELETE /followers/:type/:id': [USERS, 'project'],

  'GET /projects/:id/insights': [ANYONE, 'project', period],
  'GET /projects/:id/insights/:table': [ANYONE, 'project', period],
  'GET /groups/:id/insights': [ANYONE, 'site', period],
  'GET /groups/:id/insights/:table': [ANYONE, 'site', period],
  'PUT /walls/:wall/layout': [OWNERS, 'project', body({ hidden: [], overdueHours: 8 })],
  'GET /walls/:wall/links': [OWNERS, 'project'],
  'POST /walls/:wall/links': [OWNERS, 'project', body({ name: 'Hall' })],
  'DELETE /walls/:wall/links/:id': [
    OWNERS,
    'project',
    async ({ wall }, { owner }) =>
      (await owner.post(`walls/${wall}/links`, { name: 'Hall' })).links[0],
  ],
  // This needs the picture's random name, so every role is refused.
  'GET /faces/:id/:avatar': [[], 'site'],

  'GET /depots': [ANYONE, 'site'],
  'POST /depots': [ADMINS, 'site', () => ({ body: { name: unique() } })],
  ...each('GET /depots/:name', ['', '/branches', '/tags', '/contents/:id'], [ANYONE, 'depot']),
  'GET /depots/:name/diff': [ANYONE, 'depot', (scene) => ({ query: { left: scene.content } })],
  'GET /depots/:name/grep': [ANYONE, 'depot', () => ({ query: { q: 'hush' } })],
  'GET /depots/:name/symbols': [ANYONE, 'depot', () => ({ query: { name: 'hush' } })],
  ...each(
    'GET /depots/:name/',
    ['source', 'blame'],
    [ANYONE, 'depot', () => ({ query: { path: 'a.txt' } })],
  ),
  'GET /code': [ANYONE, 'site', () => ({ query: { q: 'hush' } })],
  'GET /depots/:name/matches': [
    ANYONE,
    'depot',
    (scene) => ({ query: { ids: scene.content, text: 'a' } }),
  ],
  'GET /trackers': [ANYONE, 'site'],
  'GET /depots/:name/template': [ANYONE, 'depot', () => ({ query: { branch: 'main' } })],
  'GET /depots/:name/compare': [ANYONE, 'depot', () => ({ query: { base: 'main', head: 'main' } })],
  'POST /depots/:name/reviews': [USERS, 'depot', topicBranch],
  'PATCH /depots/:name': [ADMINS, 'depot', body({ archived: false })],
  'PUT /depots/:name/access': [ADMINS, 'site', body({ readers: null, writers: null })],
  'GET /depots/:name/rules': [ADMINS, 'depot'],
  'PUT /depots/:name/rules': [ADMINS, 'site', body({ rules: [] })],
  'DELETE /depots/:name': [ADMINS, 'depot'],
  'GET /depots/:name/refs': [ANYONE, 'depot', () => ({ query: { kind: 'branch' } })],
  'DELETE /depots/:name/branches': [
    USERS,
    'depot',
    () => ({ query: { branch: 'main', commit: 'earlier' } }),
  ],
  'PUT /changes/:id/discarded': [MANAGERS, 'review', body({ discarded: false })],
  'POST /uploads': [
    USERS,
    'depot',
    (scene) => ({
      async bodyFor(person) {
        const sent = await person.send('POST', 'attachments', upload('a', 'a'));
        const files = [{ name: unique(), attachment: sent.json.data?.attachments[0].id ?? 1 }];
        const [folder, base] = [`${scene.depot}/main`, await scene.tree.remoteHead()];
        return { folder, base, files, action: 'shelve', description: 'More' };
      },
    }),
  ],
  'GET /depots/:name/queue': [ANYONE, 'depot'],
  'POST /reviews/:id/queue/front': [ADMINS, 'review'],
  'GET /depots/:name/locks': [ANYONE, 'depot'],
  'DELETE /depots/:name/locks/:id': [USERS, 'depot', freshLock],
  'GET /mirrors': [ANYONE, 'site'],
  'POST /imports': [ADMINS, 'site', newHostImport],
  'GET /imports/:name': [ADMINS, 'site', hostImport],
  'GET /depots/:name/pulls/:number': [ANYONE, 'depot', () => ({ params: { number: 1 } })],
  'POST /mirrors': [ADMINS, 'site', newMirror],
  'POST /mirrors/hooks/:token': [[], 'site'],
  'PUT /depots/:name/mirror': [ADMINS, 'site', toMirror],
  ...each('DELETE /depots/:name/mirror', ['', '/reports'], [ADMINS, 'depot']),
  'POST /depots/:name/mirror/hook': [ADMINS, 'depot'],
  'POST /depots/:name/mirror/fetch': [USERS, 'depot'],

  ...each('GET /', ['browse', 'revisions', 'annotations'], [ANYONE, 'depot', ofPath]),
  ...each('GET /', ['readme', 'paths', 'archives'], [ANYONE, 'depot', ofFolder]),
  ...each('GET /archives/:digest', ['', '/contents'], [ANYONE, 'depot']),
  'POST /links': [USERS, 'site', body({ uri: '/reviews' })],
  'GET /files/*path': [ANYONE, 'depot'],
  'PUT /files/*path': [
    USERS,
    'depot',
    body({ action: 'shelve', content: 'b\n', description: 'Edited' }),
  ],

  'GET /changes': [ANYONE, 'site'],
  ...each('GET /changes/:id', ['', '/files'], [ANYONE, 'review']),

  'GET /jobs': [ANYONE, 'site'],
  'GET /projects/:id/jobs': [ANYONE, 'project'],
  'POST /jobs': [USERS, 'site', body(newJob)],
  'GET /jobs/:id': [ANYONE, 'site', fixedJob],
  'PATCH /jobs/:id': [USERS, 'site', (scene, cast) => fixedJob(scene, cast).then(body(newJob))],
  'GET /jobs/:id/fixes': [ANYONE, 'site', fixedJob],
  'GET /jobspec': [ANYONE, 'site'],
  'PUT /jobspec': [ADMINS, 'site', body({ fields: DEFAULT_SPEC.fields })],
  'GET /changes/:id/jobs': [ANYONE, 'review', fixedJob],
  ...byMethods(['PUT', 'DELETE'], '/changes/:id/jobs/:job', [USERS, 'review', fixedJob]),

  'GET /search': [ANYONE, 'site', () => ({ query: { q: 'hush' } })],
  'GET /activity': [ANYONE, 'site'],
  'GET /reviews': [ANYONE, 'site'],
  'GET /reviews/dashboard': [USERS, 'site'],
  'POST /reviews': [USERS, 'review', freshChange],
  ...each(
    'GET /reviews/:id',
    ['', '/files', '/files/readby', '/transitions', '/activity', '/comments', '/opening'],
    [ANYONE, 'review'],
  ),
  ...each('POST /reviews/:id/files/', ['read', 'unread'], [USERS, 'review', marking]),
  'POST /reviews/:id/vote': [USERS, 'review', body({ vote: 'clear' })],
  ...each(
    'POST /reviews/:id/transition',
    ['', 's'],
    [
      MOVERS,
      'review',
      async (scene, cast) => {
        await cast.super.move(scene.review, 'needsReview');
        return { body: { transition: 'needsRevision' }, refusal: 409 };
      },
    ],
  ),
  ...byMethods(['POST', 'PUT', 'DELETE'], '/reviews/:id/participants', [
    MANAGERS,
    'review',
    async (scene, { author }, method) => {
      const participants = ['swarm-group-inner'];
      const undo = method === 'DELETE' ? 'POST' : 'DELETE';
      await author.call(undo, `reviews/${scene.review}/participants`, { participants });
      return { body: { participants } };
    },
  ]),
  // Everyone but its author, who cannot be its reviewer.
  'POST /reviews/:id/join': [
    USERS.filter((role) => role !== 'author'),
    'review',
    () => ({ refusal: 400 }),
  ],
  'DELETE /reviews/:id/leave': [USERS, 'review'],
  'PATCH /reviews/:id/participation': [USERS, 'review', body({ notificationsDisabled: false })],
  'POST /reviews/:id/dismiss': [
    ADMINS,
    'review',
    async (scene, { author, member }) => {
      const id = await scene.newReview();
      const participants = [{ id: 'member', required: true }];
      await author.post(`reviews/${id}/participants`, { participants });
      await member.vote(id, 'down');
      await author.call('DELETE', `reviews/${id}/participants`, { participants });
      return { id, body: { user: 'member', reason: 'Away' } };
    },
  ],
  'PUT /reviews/:id/description': [
    MANAGERS,
    'review',
    (scene) => ({ body: { description: scene.secret } }),
  ],
  'POST /reviews/:id/describe': [
    MANAGERS,
    'review',
    (scene) => ({ body: { description: scene.secret } }),
  ],
  'PUT /reviews/:id/author': [MANAGERS, 'review', body({ author: 'author' })],
  'PUT /reviews/:id/branch': [MANAGERS, 'review', body({ branch: 'main' })],
  'PUT /reviews/:id/draft': [MANAGERS, 'review', body({ draft: false })],
  'PUT /reviews/:id/labels': [USERS, 'review', (scene) => ({ body: { labels: [scene.secret] } })],
  'GET /reviews/:id/tour': [ANYONE, 'review'],
  'PUT /reviews/:id/tour': [MANAGERS, 'review', (scene) => ({ body: oneStop(scene) })],
  'POST /reviews/:id/tour/steps': [MANAGERS, 'review', (scene) => ({ body: oneStop(scene) })],
  'PATCH /reviews/:id/tour/steps/:step': [
    MANAGERS,
    'review',
    async (scene, { author }) => {
      const { steps } = await author.post(`reviews/${scene.review}/tour/steps`, oneStop(scene));
      return { params: { step: steps.at(-1).id }, body: { move: 'earlier' } };
    },
  ],
  'POST /reviews/:id/tour/steps/:step/remove': [
    MANAGERS,
    'review',
    () => ({ body: { previous: '' } }),
  ],
  'GET /reviews/:id/online': [MANAGERS, 'review'],
  'POST /reviews/:id/asks': [MANAGERS, 'review', body({ user: 'member' })],
  'POST /reviews/:id/asks/answer': [USERS, 'review', body({ state: 'declined' })],
  'POST /views': [USERS, 'site', () => ({ body: newView() })],
  'PATCH /views/:id': [
    AUTHOR,
    'site',
    async (_scene, { author }) => {
      const [own] = (await (await author.connect()).subscribe('views:author')).snapshot.views;
      const { id } = own ?? (await author.post('views', newView())).view;
      return { id, body: { name: unique() } };
    },
  ],
  'DELETE /views/:id': [USERS, 'site', () => ({ id: 'gone' })],
  'GET /labels': [ANYONE, 'site'],
  'PATCH /reviews/:id/turns': [USERS, 'review', body({ add: ['member'] })],
  ...each(
    'POST /reviews/:id/',
    ['appendchange', 'replacewithchange'],
    [MANAGERS, 'review', addedChange('changeId')],
  ),
  ...each(
    'POST /',
    ['reviews/:id/rebase', 'reviews/:id/revert', 'reviews/:id/cherry-pick'],
    [USERS, 'review', body({ branch: 'main' })],
  ),
  ...each(
    'POST /changes/:id/',
    ['revert', 'cherry-pick'],
    [USERS, 'review', body({ branch: 'main' })],
  ),
  ...each(
    'POST /',
    [
      'changes/:id/copies',
      'reviews/:id/copies',
      'changes/:id/resolve-copy',
      'reviews/:id/resolve-copy',
    ],
    [USERS, 'review', body({ act: 'revert', branch: 'main', branches: ['main'] })],
  ),
  'POST /reviews/:id/resolve-update': [USERS, 'review'],
  ...each(
    'GET /',
    ['changes/:id/releases', 'reviews/:id/releases', 'reviews/:id/overlaps'],
    [ANYONE, 'review'],
  ),
  'GET /reviews/:id/suggested-reviewers': [MANAGERS, 'review'],
  'POST /reviews/:id/refreshProjects': [USERS, 'review'],
  'DELETE /reviews/:id': [ADMINS, 'review', async (scene) => ({ id: await scene.newReview() })],

  ...each('GET /comments/', [':id', ':kind/:id'], [ANYONE, 'review']),
  'GET /comments/:kind/:id/context': [ANYONE, 'review'],
  'GET /comments/:kind/:id/lines': [ANYONE, 'review', (scene) => ({ query: { file: scene.file } })],
  ...each(
    'POST /reviews/:id/comments',
    ['', '/:comment', '/read', '/unread'],
    [USERS, 'review', text],
  ),
  ...each('POST /comments/:kind/:id', ['', '/read', '/unread'], [USERS, 'review', text]),
  ...each(
    'POST /comments/:id',
    ['', '/like', '/unlike', '/read', '/unread', '/archive', '/unarchive', '/reopen'],
    [USERS, 'review', text],
  ),
  'POST /comments/:id/edit': [
    AUTHOR,
    'review',
    async (scene) => ({ ...(await freshComment(scene)), ...text() }),
  ],
  'DELETE /comments/:id': [AUTHOR, 'review', freshComment],
  'POST /comments/:id/redact': [ADMINS, 'review', freshComment],
  'GET /reviews/:id/comments/:comment/suggestion': [ANYONE, 'review'],
  'POST /reviews/:id/suggestions/apply': [
    AUTHOR,
    'review',
    async (scene) => ({ body: { comments: [await scene.newComment()] } }),
  ],
  'POST /attachments': [USERS, 'site', file],
  'GET /attachments/:id/contents': [ANYONE, 'review'],

  'GET /drafts/:kind/:id': [ANYONE, 'review'],
  'POST /drafts/:kind/:id': [USERS, 'review', text],
  'POST /drafts/:kind/:id/publish': [USERS, 'review', ownDraft],
  'POST /drafts/:kind/:id/finish': [USERS, 'review', body({ verdict: 'comment', summary: 'Fine' })],
  'PATCH /drafts/:id': [
    AUTHOR,
    'review',
    async (scene) => ({ id: await scene.newDraft(), body: { taskState: 'open' } }),
  ],
  'DELETE /drafts/:id': [AUTHOR, 'review', async (scene) => ({ id: await scene.newDraft() })],

  ...each('GET /workflows', ['', '/:id'], [ANYONE, 'site', () => ({ id: '0' })]),
  'POST /workflows': [USERS, 'site', () => ({ body: { name: unique() } })],
  'PUT /workflows/:id': [ADMINS, 'site', () => ({ id: '0', body: { name: 'Global Workflow' } })],
  'DELETE /workflows/:id': [OWNER, 'site', owned('workflows')],
  'GET /testdefinitions': [ANYONE, 'site'],
  'GET /testdefinitions/:id': [OWNER, 'site', owned('testdefinitions', { shared: false })],
  ...each('POST /testdefinitions', ['', '/try'], [USERS, 'site', definition]),
  'PUT /testdefinitions/:id': [OWNER, 'site', owned('testdefinitions')],
  'DELETE /testdefinitions/:id': [OWNER, 'site', owned('testdefinitions')],

  'GET /reviews/:id/requirements': [ANYONE, 'review'],
  'GET /commits': [
    ANYONE,
    'site',
    async ({ author, review }) => ({
      query: { ids: (await author.review(review)).versions[0].commit },
    }),
  ],
  'GET /reviews/:id/commits': [ANYONE, 'review'],
  'GET /reviews/:id/outline': [ANYONE, 'review'],
  'GET /reviews/:id/message': [ANYONE, 'review'],
  'GET /reviews/:id/commits/:commit/files': [
    ANYONE,
    'review',
    async ({ author, review }) => ({
      params: { commit: (await author.review(review)).versions.at(-1).commit },
    }),
  ],
  'GET /reviews/:id/coverage': [ANYONE, 'review'],
  'GET /reviews/:id/findings': [ANYONE, 'review'],
  'POST /reviews/:id/findings/apply': [AUTHOR, 'review', freshFinding],
  'GET /webhooks': [USERS, 'site'],
  'POST /webhooks': [USERS, 'site', webhook],
  'POST /webhooks/try': [USERS, 'site', () => ({ body: { ...webhook().body, paused: undefined } })],
  ...byMethods(['PATCH', 'DELETE'], '/webhooks/:id', [OWNERS, 'site', ownedWebhook]),
  ...byMethods(['GET', 'PUT'], '/webhooks/:id', [['owner'], 'site', ownedWebhook]),
  'POST /webhooks/:id/secret': [['owner'], 'site', ownedWebhook],
  'GET /webhooks/:id/deliveries': [['owner'], 'site', ownedWebhook],
  'GET /deliveries/:id': [['owner'], 'site', ownedDelivery],
  'POST /deliveries/:id/redeliver': [['owner'], 'site', ownedDelivery],
  'GET /testruns': [ANYONE, 'site', () => ({ query: 'ids=1&ids=2&ids=3' })],
  'GET /reviews/:id/testruns': [ANYONE, 'review'],
  'POST /reviews/:id/testruns': [ADMINS, 'review', body({ test: 'lint', status: 'pass' })],
  'PATCH /reviews/:id/testruns/:run': [ADMINS, 'review'],
  'POST /reviews/:id/testruns/:run/run': [USERS, 'review'],
  'POST /reviews/:id/testruns/:run/stop': [MANAGERS, 'review'],
  // These need the run's token, so every role is refused.
  'POST /testruns/:run/findings/:token': [[], 'site', body({ findings: [] })],
  'POST /testruns/:run/:token': [[], 'site'],
  ...byMethods(['GET', 'POST'], '/testruns/:run/:status/:token', [[], 'site']),
  ...byMethods(['POST', 'DELETE'], '/reviews/:id/autocommit', [
    MOVERS,
    'review',
    () => ({ refusal: 409 }),
  ]),

  'GET /edits': [ANYONE, 'site'],
  'POST /edits': [USERS, 'review', ({ file, review }) => ({ body: { path: file, review } })],
  'GET /edits/:id': [ANYONE, 'review'],
  'POST /edits/:id/files': [USERS, 'review', (scene) => ({ body: { path: scene.file } })],
  'PATCH /edits/:id/files': [USERS, 'review', (scene) => ({ body: { key: scene.file } })],
  'DELETE /edits/:id/files': [USERS, 'review', (scene) => ({ query: { key: scene.file } })],
  'POST /edits/:id/save': [USERS, 'review', savableEdit],
  'PUT /edits/:id/choice': [USERS, 'review', body({ base: 'old', path: 'a', side: 'ours' })],
  'POST /edits/:id/restore': [USERS, 'review'],
  'POST /edits/:id/late': [USERS, 'review'],
  'DELETE /edits/:id/late': [USERS, 'review'],
  'POST /edits/:id/suggestions': [USERS, 'review', ({ comment }) => ({ body: { comment } })],
  'POST /comments/:id/fix': [USERS, 'review'],
  ...each('GET /edits/:id/', ['threads', 'paths', 'tests'], [USERS, 'review']),
  'GET /edits/:id/text': [USERS, 'review', () => ({ query: { path: 'a.txt' } })],
  'POST /edits/:id/text': [USERS, 'review', body({ path: 'a.txt', old: 'missing', new: '' })],
  'POST /edits/:id/undo': [USERS, 'review', body({ user: 'author' })],
  'POST /edits/:id/tests': [USERS, 'review'],
  'POST /trials/:run/findings/:token': [[], 'site', body({ findings: [] })],
  'POST /trials/:run/:token': [[], 'site'],
  ...byMethods(['GET', 'POST'], '/trials/:run/:status/:token', [[], 'site']),
  'GET /reviews/:id/chat': [ANYONE, 'review'],
  ...each('POST /', ['reviews/:id/chat', 'edits/:id/chat'], [USERS, 'review', text]),
  'DELETE /chat/:id': [
    MANAGERS,
    'review',
    async ({ author, review, secret }) => ({
      id: (await author.post(`reviews/${review}/chat`, { body: secret })).message.id,
    }),
  ],
  'GET /reviews/:id/agents': [ANYONE, 'review'],
  'PUT /comments/:id/assignee': [
    USERS,
    'review',
    // No agent can see into the closed scenes, so this stops at the check before that.
    async (scene) => ({
      id: await scene.newComment({ flags: ['closed'] }),
      body: { agent: 'any' },
    }),
  ],
  'DELETE /comments/:id/assignee': [USERS, 'review'],
  'DELETE /edits/:id': [USERS, 'review', async (scene) => ({ id: await scene.newEdit() })],
};
