export { backUp, backupName, restore } from './backups/index.ts';
export { examine } from './doctor/index.ts';
export { reportOn, startImport } from './host-imports/commands.ts';
export { ABOUT, listCaches, readLog, verifyCaches } from './info/index.ts';
export { monitoringRouter } from './monitoring/index.ts';
export { reloadSettings } from './settings/index.ts';
export { Heartbeat, listTasks, loadStatus, startWorker } from './workers/index.ts';
