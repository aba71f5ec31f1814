import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { callTrialRunner } from './call-runner.ts';
import { eraseTrials, sweepTrials } from './cleanup.ts';
import { trialBroadcasts, trialRooms } from './live.ts';
import { trialRoutes } from './routes.ts';
import { recordTrialReplaced } from './start.ts';

export const trials = {
  owns: ['trialRuns'],
  routes: trialRoutes,
  rooms: trialRooms,
  broadcasts: trialBroadcasts,
  outcomes: { trialReplaced: recordTrialReplaced },
  tasks: { 'trial.call': callTrialRunner },
  periodicJobs: [{ everySeconds: MINUTE, run: sweepTrials }],
  erase: eraseTrials,
} satisfies Feature;
