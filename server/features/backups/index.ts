export { backUp, backupName } from './backup.ts';
export { planNight, tidyDepot, writeBackup } from './nightly.ts';
export { restore } from './restore.ts';
