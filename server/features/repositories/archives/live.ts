import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { loadArchive, presentArchive } from './store.ts';

export const archiveRooms: RoomDefinitions<'archive'> = {
  archive: {
    name: /^archive:([0-9a-f]+)$/,
    showsOnlyRights: true,
    admit: loadArchive,
    snapshot: async (ctx, digest) => ({ archive: presentArchive(await loadArchive(ctx, digest)) }),
  },
};

export const archiveBroadcasts: Broadcasts = {
  'archive.updated': {
    rooms: ({ archive }) => [`archive:${archive.digest}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
