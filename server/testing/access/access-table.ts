import { fixedJob, ownedWebhook } from './access-requests.ts';
import { API } from './api-rows.ts';
import { ADMINS, ANYONE, each, USERS } from './rows.ts';
import { PAGES, SWARM_V11, V9 } from './swarm-rows.ts';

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
  newcomers: [ADMINS, 'site'],
  inbox: [['stranger'], 'site', () => 'stranger'],
  turns: [['stranger'], 'site', () => 'stranger'],
  views: [['stranger'], 'site', () => 'stranger'],
  invites: [['stranger'], 'site', () => 'stranger'],
  viewers: [ANYONE, 'site'],
  user: [ANYONE, 'site', () => 'stranger'],
  followers: [ANYONE, 'project', (scene) => `project-${scene.project}`],
  stream: [ANYONE, 'project', (scene) => `project-${scene.project}`],
  stack: [ANYONE, 'site', () => crypto.randomUUID()],
  wall: [ANYONE, 'project', (scene) => scene.wall],
  review: [ANYONE, 'review', (scene) => scene.review],
  tour: [ANYONE, 'review', (scene) => scene.review],
  change: [ANYONE, 'review', (scene) => scene.change],
  jobs: [ANYONE, 'site'],
  job: [ANYONE, 'site', (scene, cast) => fixedJob(scene, cast).then(() => scene.job)],
  testruns: [ANYONE, 'review', (scene) => `${scene.review}/1`],
  findings: [ANYONE, 'review', (scene) => `${scene.review}/1`],
  webhooks: [USERS, 'site'],
  deliveries: [
    ['owner'],
    'site',
    async (scene, cast) => (await ownedWebhook(scene, cast, 'GET')).id,
  ],
  desk: [ANYONE, 'review', (scene) => `reviews/${scene.review}`],
  edit: [USERS, 'review', (scene) => scene.edit],
  trial: [USERS, 'review', (scene) => scene.edit],
  chat: [ANYONE, 'review', (scene) => `reviews/${scene.review}`],
  overlaps: [ANYONE, 'depot', (scene) => scene.depot],
  files: [ANYONE, 'depot', (scene) => scene.depot],
  locks: [ANYONE, 'depot', (scene) => scene.depot],
  queue: [ANYONE, 'depot', (scene) => scene.depot],
  archive: [ANYONE, 'depot', (scene) => scene.digest],
};
