export { lfsRouter } from './lfs-router.ts';
export { checkLargeFiles, describeMissing, refuseMissingLargeFiles } from './missing.ts';
export { issueLfsTicket } from './tickets.ts';
