import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { planPruning, pruneTask } from './prune.ts';

export const leftovers = {
  tasks: { 'depot.prune': pruneTask },
  periodicJobs: [{ everySeconds: 10 * MINUTE, run: planPruning }],
} satisfies Feature;
