export { BACKUP_LEASE, backUp, backupName } from './backup.ts';
export { planNight, writeBackup } from './nightly.ts';
export { restore } from './restore.ts';
export { planTidying } from './tidy.ts';
