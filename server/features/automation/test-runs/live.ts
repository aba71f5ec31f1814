import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadReview, presentRun } from '../../reviews/index.ts';
import { listRuns } from './commands.ts';

/** The runs of one version. Those of the head version come with the review too. */
export const testRunRooms: RoomDefinitions<'testruns'> = {
  testruns: {
    name: /^testruns:([1-9]\d*\/[1-9]\d*)$/,
    isShared: true,
    reviewOf: (key) => Number.parseInt(key, 10),
    admit: (ctx, key) => loadReview(ctx, Number.parseInt(key, 10)),
    async snapshot(ctx, key): Promise<Snapshots['testruns']> {
      const [review = 0, version] = key.split('/').map(Number);
      return {
        testruns: (await listRuns(ctx, review, version)).map((run) => presentRun(ctx, run)),
      };
    },
  },
};

export const testRunBroadcasts: Broadcasts = {
  'testrun.updated': {
    rooms: ({ run }) => (run.candidate ? [] : [`testruns:${run.review}/${run.version}`]),
    present: (viewer, { type, data: { run } }) => ({
      type,
      data: { run: presentRun(viewer, run) },
    }),
  },
};
