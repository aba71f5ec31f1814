export { auditBroadcasts } from './live.ts';
export { listAudit } from './queries.ts';
export { keepAudit } from './reaction.ts';
export { auditRoutes } from './routes.ts';
