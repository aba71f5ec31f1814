import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { isPrivateRun, loadReview } from '../../reviews/index.ts';
import { listFindings, presentFindings } from './queries.ts';

function parseKey(key: string): [review: number, version: number] {
  const [review, version] = key.split('/');
  return [Number(review), Number(version)];
}

export const findingRooms: RoomDefinitions<'findings'> = {
  findings: {
    name: /^findings:([1-9]\d*\/[1-9]\d*)$/,
    isShared: true,
    reviewOf: (key) => parseKey(key)[0],
    admit: (ctx, key) => loadReview(ctx, parseKey(key)[0]),
    snapshot: async (ctx, key) => ({ checks: await listFindings(ctx, ...parseKey(key)) }),
  },
};

export const findingBroadcasts: Broadcasts = {
  'findings.updated': {
    rooms: ({ run }) => [`findings:${run.review}/${run.version}`],
    present: (viewer, { type, data: { run, ...results } }) =>
      isPrivateRun(viewer, run)
        ? null
        : { type, data: { check: presentFindings(viewer, run, results) } },
  },
};
