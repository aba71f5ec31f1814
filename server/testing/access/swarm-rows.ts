import {
  addedChange,
  asJson,
  body,
  file,
  inactive,
  inTopic,
  isInvalid,
  owned,
  toNeedsRevision,
  unique,
  whoIsIn,
  withInner,
} from './access-requests.ts';
import { API } from './api-rows.ts';
import { ADMINS, ANYONE, byMethods, each, MANAGERS, MOVERS, OWNER, SELF, USERS } from './rows.ts';

/** What is served under `/api/v11` for Swarm's clients alone. */
export const SWARM_V11 = {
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

export const V9 = {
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
  'POST /reviews': API['POST /reviews'],
  'POST /reviews/archive': [USERS, 'site', inactive],
  'PATCH /reviews/:id': [MANAGERS, 'review', withInner('DELETE', { reviewerGroups: ['inner'] })],
  'PATCH /reviews/:id/state': [MOVERS, 'review', toNeedsRevision],
  'POST /reviews/:id/vote': [USERS, 'review', body({ vote: { value: 'clear' } })],
  'POST /reviews/:id/changes': [MANAGERS, 'review', addedChange('change')],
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

export const PAGES = {
  'GET /about': [ANYONE, 'site', asJson],
  'GET /queue/status': [USERS, 'site'],
  ...each('GET /', ['info/log', 'queue/tasks', 'queue/worker'], [ADMINS, 'site', asJson]),
  'GET /reviews': [ANYONE, 'site', asJson],
  'GET /reviews/:id': [ANYONE, 'review', asJson],
  ...each('GET /reviews/:id', ['.diff', '.patch'], [ANYONE, 'review']),
  ...each('GET /reviews/:id/v:version', ['.diff', '.patch'], [ANYONE, 'review']),
  ...each('GET /changes/:id', ['.diff', '.patch'], [ANYONE, 'review']),
  'GET /changes{/*path}': [ANYONE, 'depot', asJson],
  'GET /diff': [
    ANYONE,
    'review',
    ({ file, change }) => ({ query: { right: `${file}@=${change}` } }),
  ],
  'POST /reviews/:id/vote/:vote': [USERS, 'review'],
  'POST /reviews/:id/transition': [MOVERS, 'review', toNeedsRevision],
  'POST /reviews/add': API['POST /reviews'],
  'POST /reviews/:id': API['PUT /reviews/:id/description'],
  'POST /reviews/:id/author': [MANAGERS, 'review', body({ user: 'author' })],
  'POST /reviews/:id/reviewers': [MANAGERS, 'review', withInner('POST', { reviewers: [] })],
  'DELETE /reviews/:id/reviewers/:reviewer': [MANAGERS, 'review', withInner('POST')],
  'PATCH /reviews/:id/reviewers/:reviewer': [
    MANAGERS,
    'review',
    withInner('DELETE', { required: false }),
  ],
  'GET /projects/:id/reviews': [ANYONE, 'project', asJson],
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
