// Who may use each route and room. A row is [who, what it is part of, how to ask].
import { DEFAULT_SPEC } from '../../models/rules/jobs/jobs.ts';
import {
  asJson,
  body,
  confirmed,
  definition,
  failedTask,
  file,
  fixedJob,
  freshAccount,
  freshComment,
  freshFinding,
  freshLock,
  inactive,
  inTopic,
  invitation,
  isInvalid,
  marking,
  newJob,
  ofFolder,
  ofPath,
  ownChange,
  owned,
  ownedDelivery,
  ownedWebhook,
  ownUpstream,
  text,
  toNeedsRevision,
  unique,
  webhook,
  whoIsIn,
  withInner,
} from './access-requests.ts';
import { PASSWORD } from './person.ts';
import { INSIDERS, ROLES } from './scenes.ts';

const ANYONE = ROLES;
const USERS = ROLES.slice(1);
const ADMINS = ['admin', 'super'];
const AUTHOR = ['author'];
const MANAGERS = ['author', ...ADMINS];
const OWNERS = ['owner', ...ADMINS];
const OWNER = ['owner', 'super'];
const MOVERS = ['author', 'member', 'moderator', 'super'];
/** Calls on an account are aimed at the stranger's. */
const SELF = ['stranger', ...ADMINS];

/** Who is left in each scene, of those whom a row allows in the open. */
const PRIVY = [...INSIDERS, 'super'];
const READERS = [...INSIDERS, ...ADMINS];
export const REACH = {
  site: {},
  project: { private: PRIVY },
  depot: { restricted: READERS },
  review: { private: PRIVY, restricted: READERS },
};

/** Rows that are alike, for each of these endings of a name. */
function each(start, endings, row) {
  return Object.fromEntries(endings.map((ending) => [start + ending, row]));
}

function byMethods(methods, path, row) {
  return Object.fromEntries(methods.map((method) => [`${method} ${path}`, row]));
}

const API = {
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
  ...each('POST /second-factor', ['', '/recovery-codes'], [USERS, 'site', confirmed]),
  'POST /second-factor/confirm': [USERS, 'site', body({ code: 'none' })],
  ...each(
    'DELETE /users/:id/',
    ['second-factor', 'identities/:provider'],
    [SELF, 'site', confirmed],
  ),
  'POST /session/oidc': [ANYONE, 'site'],
  'POST /session/oidc/finish': [[], 'site', body({ query: 'state=wrong' })],
  'POST /identities/oidc': [USERS, 'site', confirmed],
  'POST /identities/ldap': [USERS, 'site', body({ username: 'x', password: 'x' })],
  'DELETE /users/:id/avatar': [SELF, 'site'],
  'PUT /users/:id/avatar': [SELF, 'site', file],
  'POST /users/:id/handover': [ADMINS, 'site', body({ to: 'manager' })],
  'POST /users/:id/unfollowall': [SELF, 'site'],
  'GET /tokens': [USERS, 'site'],
  'POST /tokens': [USERS, 'site', () => ({ body: { name: unique() } })],
  'DELETE /tokens/:id': [
    AUTHOR,
    'site',
    async (_scene, { author }) => (await author.post('tokens', { name: unique() })).tokens[0],
  ],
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
  'GET /invitations': [ADMINS, 'site'],
  'POST /invitations': [ADMINS, 'site', invitation],
  'DELETE /invitations/:id': [
    ADMINS,
    'site',
    async (_scene, { admin }) =>
      (await admin.post('invitations', invitation().body)).invitations[0],
  ],
  'POST /password-resets': [ANYONE, 'site', body({ user: 'nobody' })],
  // Only with the secret from a mail, which these are not.
  'POST /unsubscribe/:key': [[], 'site'],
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
  'GET /projects/:id/exposure': [OWNERS, 'project'],
  'GET /followers/:type/:id': [ANYONE, 'project'],
  'POST /followers/:type/:id': [USERS, 'project'],
  'DELETE /followers/:type/:id': [USERS, 'project'],

  'GET /walls/:wall/links': [OWNERS, 'project'],
  'POST /walls/:wall/links': [OWNERS, 'project', body({ name: 'Hall' })],
  'DELETE /walls/:wall/links/:id': [
    OWNERS,
    'project',
    async ({ wall }, { owner }) =>
      (await owner.post(`walls/${wall}/links`, { name: 'Hall' })).links[0],
  ],
  // Only with the picture's random name, which this is not.
  'GET /faces/:id/:avatar': [[], 'site'],

  'GET /depots': [ANYONE, 'site'],
  'POST /depots': [ADMINS, 'site', () => ({ body: { name: unique() } })],
  ...each('GET /depots/:name', ['', '/branches', '/tags', '/contents/:id'], [ANYONE, 'depot']),
  'GET /depots/:name/diff': [ANYONE, 'depot', (scene) => ({ query: { left: scene.content } })],
  'GET /depots/:name/matches': [
    ANYONE,
    'depot',
    (scene) => ({ query: { ids: scene.content, text: 'a' } }),
  ],
  'GET /depots/:name/compare': [ANYONE, 'depot', () => ({ query: { base: 'main', head: 'main' } })],
  'POST /depots/:name/reviews': [USERS, 'depot', body({ base: 'main', head: 'main' })],
  'PATCH /depots/:name': [ADMINS, 'depot', body({ archived: false })],
  'PUT /depots/:name/access': [ADMINS, 'site', body({ readers: null, writers: null })],
  'DELETE /depots/:name': [ADMINS, 'depot'],
  'GET /depots/:name/locks': [ANYONE, 'depot'],
  'DELETE /depots/:name/locks/:id': [USERS, 'depot', freshLock],
  'GET /mirrors': [ANYONE, 'site'],
  'POST /mirrors': [ADMINS, 'site', ownUpstream],
  'POST /mirrors/hooks/:token': [[], 'site'],
  'PUT /depots/:name/mirror': [ADMINS, 'depot', ownUpstream],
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
  'POST /reviews': [USERS, 'review', (scene) => ({ body: { change: scene.change } })],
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
  'POST /reviews/:id/join': [USERS, 'review'],
  'DELETE /reviews/:id/leave': [USERS, 'review'],
  'PATCH /reviews/:id/participation': [USERS, 'review', body({ notificationsDisabled: false })],
  'PUT /reviews/:id/description': [
    USERS,
    'review',
    (scene) => ({ body: { description: scene.secret } }),
  ],
  'PUT /reviews/:id/author': [MANAGERS, 'review', body({ author: 'author' })],
  'PUT /reviews/:id/draft': [MANAGERS, 'review', body({ draft: false })],
  'PATCH /reviews/:id/turns': [USERS, 'review', body({ add: ['member'] })],
  ...each(
    'POST /reviews/:id/',
    ['appendchange', 'replacewithchange'],
    [USERS, 'review', ownChange],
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
  'GET /reviews/:id/suggested-reviewers': [MANAGERS, 'review'],
  'POST /reviews/:id/refreshProjects': [USERS, 'review'],
  'DELETE /reviews/:id': [ADMINS, 'review', async (scene) => ({ id: await scene.newReview() })],

  ...each('GET /comments/', [':id', ':kind/:id'], [ANYONE, 'review']),
  'GET /comments/:kind/:id/lines': [ANYONE, 'review', (scene) => ({ query: { file: scene.file } })],
  ...each(
    'POST /reviews/:id/comments',
    ['', '/:comment', '/read', '/unread'],
    [USERS, 'review', text],
  ),
  ...each('POST /comments/:kind/:id', ['', '/read', '/unread'], [USERS, 'review', text]),
  ...each(
    'POST /comments/:id',
    ['', '/like', '/unlike', '/read', '/unread', '/archive', '/unarchive'],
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
  'POST /drafts/:kind/:id/publish': [USERS, 'review', body({ drafts: [], summary: 'Hm' })],
  'PATCH /drafts/:id': [AUTHOR, 'review', body({ taskState: 'open' })],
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

  'GET /reviews/:id/findings': [ANYONE, 'review'],
  'POST /reviews/:id/findings/apply': [AUTHOR, 'review', freshFinding],
  'GET /webhooks': [USERS, 'site'],
  ...each('POST /webhooks', ['', '/try'], [USERS, 'site', webhook]),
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
  'POST /reviews/:id/testruns/:run/stop': [USERS, 'review'],
  // Only the token counts, and the scenes' own is not this one.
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
  'POST /edits/:id/save': [USERS, 'review', body({ action: 'shelve', comment: 'Nothing new' })],
  'DELETE /edits/:id': [USERS, 'review', async (scene) => ({ id: await scene.newEdit() })],
};

/** What is served under `/api/v11` for Swarm's clients alone. */
const SWARM_V11 = {
  'POST /reviews/archiveInactive': [USERS, 'site', inactive],
  'GET /activity/:type': [ANYONE, 'site', () => ({ params: { type: 'review' } })],
  'GET /reviews/:id/archive': [ANYONE, 'review'],
  'GET /files/*path/diff': [ANYONE, 'review', (scene) => ({ query: { to: `@=${scene.change}` } })],
  'POST /reviews/:id/testruns/:definition': [
    ADMINS,
    'review',
    async (scene, cast) => ({
      params: { definition: (await owned('testdefinitions')(scene, cast)).id },
      body: { status: 'pass' },
    }),
  ],
  'PUT /reviews/:id/testruns/:run': [
    ADMINS,
    'review',
    (scene) => ({ body: { test: scene.secret, status: 'pass', startTime: 1 } }),
  ],
};

/** The rows of the calls that have the same name in an older shape. */
function asInApi(...names) {
  return Object.fromEntries(names.map((name) => [name, API[name]]));
}

const V9 = {
  ...byMethods(['GET', 'POST'], '/cache/redis/verify', [ADMINS, 'site']),
  'DELETE /cache/config': [ADMINS, 'site'],

  ...asInApi('POST /session', 'DELETE /session'),
  'POST /login': API['POST /session'],
  'POST /logout': [ANYONE, 'site'],
  'POST /login/saml': [[], 'site', () => ({ refusal: 501 })],
  ...each('GET /', ['session', 'listmethods', 'checkauth'], [USERS, 'site', whoIsIn]),
  ...each('GET /login/', ['listmethods', 'checkauth'], [USERS, 'site', whoIsIn]),
  ...each('POST /', ['initauth', 'checkauth'], [USERS, 'site', whoIsIn]),
  ...each('POST /login/', ['initauth', 'checkauth'], [USERS, 'site', whoIsIn]),
  'GET /servers': [ANYONE, 'site'],

  ...asInApi('GET /reviews', 'GET /reviews/:id', 'GET /reviews/:id/transitions'),
  'GET /dashboards/action': [USERS, 'site'],
  'POST /reviews': [
    USERS,
    'depot',
    async (scene) => ({
      body: { change: await scene.newChange(), description: 'Hm' },
      refusal: 400,
    }),
  ],
  'POST /reviews/archive': [USERS, 'site', inactive],
  'PATCH /reviews/:id': [MANAGERS, 'review', withInner('DELETE', { reviewerGroups: ['inner'] })],
  'PATCH /reviews/:id/state': [MOVERS, 'review', toNeedsRevision],
  'POST /reviews/:id/vote': [USERS, 'review', body({ vote: { value: 'clear' } })],
  'POST /reviews/:id/changes': [USERS, 'review', (scene) => ({ body: { change: scene.change } })],
  'POST /reviews/:id/cleanup': [
    ['super'],
    'review',
    async (scene, cast) => {
      const id = await scene.newReview();
      await cast.super.move(id, 'archived');
      return { id, isRefusal: ({ complete }) => complete.length === 0 };
    },
  ],
  'POST /reviews/:id/obliterate': [
    ADMINS,
    'review',
    async (scene) => ({ id: await scene.newReview(), isRefusal: isInvalid }),
  ],

  'GET /comments': [ANYONE, 'site'],
  ...each('POST /comments', ['', '/read', '/unread', '/notify'], [USERS, 'review', inTopic]),
  'PATCH /comments/:id': [USERS, 'review', body({ taskState: 'comment' })],

  'GET /activity': [ANYONE, 'site'],
  'POST /activity': [
    ['author', ...ADMINS],
    'review',
    ({ review, secret }) => ({
      body: { type: 'build', user: 'author', action: 'built', target: secret, change: review },
    }),
  ],
  ...each('GET /changes/:id/', ['affectsprojects', 'defaultreviewers'], [ANYONE, 'review']),
  'GET /changes/:id/check': [ANYONE, 'review', () => ({ query: { type: 'strict' } })],

  ...asInApi('GET /projects', 'POST /projects'),
  ...asInApi('GET /projects/:id', 'PATCH /projects/:id', 'DELETE /projects/:id'),
  ...asInApi('GET /groups', 'GET /groups/:id', 'DELETE /groups/:id'),
  'POST /groups': [ADMINS, 'site', () => ({ body: { Group: unique(), Users: ['member'] } })],
  'PATCH /groups/:id': [OWNER, 'site', body({ config: { description: 'Us' } })],
  ...asInApi('GET /users'),
  ...byMethods(['GET', 'POST'], '/users/:id/unfollowall', [SELF, 'site']),
  ...asInApi('GET /workflows', 'POST /workflows'),
  ...asInApi('GET /workflows/:id', 'PUT /workflows/:id', 'DELETE /workflows/:id'),
  'PATCH /workflows/:id': API['PUT /workflows/:id'],
};

const PAGES = {
  'GET /about': [ANYONE, 'site', asJson],
  'GET /queue/status': [USERS, 'site'],
  ...each('GET /', ['info/log', 'queue/tasks', 'queue/worker'], [ADMINS, 'site', asJson]),
  'GET /reviews': [ANYONE, 'site', asJson],
  'GET /reviews/:id': [ANYONE, 'review', asJson],
  'GET /changes{/*path}': [ANYONE, 'depot', asJson],
  'GET /diff': [
    ANYONE,
    'review',
    ({ file, change }) => ({ query: { right: `${file}@=${change}` } }),
  ],
  'POST /reviews/:id/vote/:vote': [USERS, 'review'],
  'POST /reviews/:id/transition': [MOVERS, 'review', toNeedsRevision],
  'POST /reviews/add': [USERS, 'review', (scene) => ({ body: { change: scene.change } })],
  'POST /reviews/:id': API['PUT /reviews/:id/description'],
  'POST /reviews/:id/author': [MANAGERS, 'review', body({ user: 'author' })],
  'POST /reviews/:id/reviewers': [MANAGERS, 'review', withInner('POST', { reviewers: [] })],
  'DELETE /reviews/:id/reviewers/:reviewer': [MANAGERS, 'review', withInner('POST')],
  'PATCH /reviews/:id/reviewers/:reviewer': [
    MANAGERS,
    'review',
    withInner('DELETE', { required: false }),
  ],
  'GET /projects/:id/changes{/*path}': [ANYONE, 'review', asJson],
  ...each('GET /', ['projects', 'groups'], [ANYONE, 'site', asJson]),
  ...each('POST /', ['follow/:type/:id', 'unfollow/:type/:id'], [USERS, 'project']),
  'POST /projects/delete/:id': API['DELETE /projects/:id'],
  'POST /groups/delete/:id': [OWNER, 'site', () => ({ id: 'crew' })],
  'POST /validate/emailAddress': [USERS, 'site'],
  'POST /reviews/:id/v:version/files/*path': [USERS, 'review', body({ read: 1 })],
  'GET /comments/:kind/:id': [ANYONE, 'review'],
  'POST /comments/add': [USERS, 'review', inTopic],
  ...each('POST /comment', ['s/edit/:id', '/edit/:id'], [USERS, 'review']),
  ...each('PATCH /comment', ['s/edit/:id', '/edit/:id'], [USERS, 'review']),
  'POST /attachments/add': [USERS, 'site', file],
  ...byMethods(['GET', 'POST'], '/reviews/:id/deploy/:status/:token', [[], 'site']),
  'GET /files/*path': [ANYONE, 'depot', () => ({ query: { annotate: true, format: 'json' } })],
  'GET /files{/*path}': [ANYONE, 'depot', asJson],
  'GET /jobs': [ANYONE, 'site', asJson],
  'GET /projects/:id/jobs': [ANYONE, 'project', asJson],
  ...each('POST /changes/:id/fixes/', ['add', 'delete'], [USERS, 'review', body({ jobs: [] })]),
  'GET /view/*path': [ANYONE, 'depot'],
  'GET /archives/*path': [ANYONE, 'depot', (scene) => ({ path: `${scene.depot}/main.zip` })],
  'GET /archive-status/:digest': [ANYONE, 'depot'],
  'POST /l': [USERS, 'site', body({ uri: '/reviews' })],
  'GET /l/:id': [
    ANYONE,
    'site',
    async (_scene, { author }) => ({
      id: (await author.post('links', { uri: '/reviews' })).uri.split('/').at(-1),
    }),
  ],
};

/** By the prefix that they are served under. */
export const ROUTES = {
  '/api/v11': { ...API, ...SWARM_V11 },
  '/api': each(
    'GET ',
    ['', '/v8', '/v9', '/v10', '/v11'].map((prefix) => `${prefix}/version`),
    [ANYONE, 'site'],
  ),
  '/api/v9': V9,
  '': PAGES,
};

/** By kind. The third part gives the key in the room's name. */
export const ROOMS = {
  reviews: [ANYONE, 'site'],
  depots: [ANYONE, 'site'],
  mirrors: [ANYONE, 'site'],
  directory: [ANYONE, 'site'],
  edits: [ANYONE, 'site'],
  dashboard: [USERS, 'site'],
  health: [USERS, 'site'],
  administration: [ADMINS, 'site'],
  inbox: [['stranger'], 'site', () => 'stranger'],
  turns: [['stranger'], 'site', () => 'stranger'],
  user: [ANYONE, 'site', () => 'stranger'],
  followers: [ANYONE, 'project', (scene) => `project-${scene.project}`],
  stream: [ANYONE, 'project', (scene) => `project-${scene.project}`],
  stack: [ANYONE, 'site', () => crypto.randomUUID()],
  wall: [ANYONE, 'project', (scene) => scene.wall],
  review: [ANYONE, 'review', (scene) => scene.review],
  change: [ANYONE, 'review', (scene) => scene.change],
  jobs: [ANYONE, 'site'],
  job: [ANYONE, 'site', (scene, cast) => fixedJob(scene, cast).then(() => scene.job)],
  findings: [ANYONE, 'review', (scene) => `${scene.review}/1`],
  webhooks: [USERS, 'site'],
  deliveries: [
    ['owner'],
    'site',
    async (scene, cast) => (await ownedWebhook(scene, cast, 'GET')).id,
  ],
  desk: [ANYONE, 'review', (scene) => `reviews/${scene.review}`],
  edit: [USERS, 'review', (scene) => scene.edit],
  files: [ANYONE, 'depot', (scene) => scene.depot],
  locks: [ANYONE, 'depot', (scene) => scene.depot],
  archive: [ANYONE, 'depot', (scene) => scene.digest],
};
