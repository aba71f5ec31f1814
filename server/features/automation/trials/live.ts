import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadWritableEdit } from '../../editing/index.ts';
import { listTrialRuns, presentTrialRun } from './store.ts';

export const trialRooms: RoomDefinitions<'trial'> = {
  trial: {
    name: /^trial:(.+)$/,
    admit: loadWritableEdit,
    snapshot: async (ctx, edit) => ({ runs: await listTrialRuns(ctx, edit) }),
  },
};

export const trialBroadcasts: Broadcasts = {
  'trial.updated': {
    rooms: ({ run }) => [`trial:${run.edit}`],
    present: (viewer, { type, data }) => ({
      type,
      data: { run: presentTrialRun(viewer, data.run) },
    }),
  },
};
