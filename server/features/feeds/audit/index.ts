export { auditBroadcasts } from './live.ts';
export { listAudit } from './queries.ts';
export { writeAuditEntry } from './reaction.ts';
export { auditRoutes } from './routes.ts';
