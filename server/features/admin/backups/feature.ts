import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { planNight, writeBackup } from './nightly.ts';
import { planTidying, tidyDepot } from './tidy.ts';

export const backups = {
  tasks: { 'backup.write': writeBackup, 'depot.tidy': tidyDepot },
  periodicJobs: [
    { everySeconds: 10 * MINUTE, run: planNight },
    { everySeconds: 10 * MINUTE, run: planTidying },
  ],
} satisfies Feature;
