import { unindexed } from '../../../../models/db/unindexed.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { seesOwnHolds } from './privacy.ts';
import { listEndedEdits, listOpenEdits, loadEdit, loadWritableEdit, presentEdit } from './store.ts';

export const editRooms: RoomDefinitions<'edits' | 'edit'> = {
  edits: {
    name: /^edits$/,
    isShared: true,
    showsOnlyRights: true,
    lists: async ({ db }, _key, { kind, reviews }) =>
      kind === 'edits' ||
      (await db.edits.findOne(unindexed({ review: { $in: reviews } }))) !== null,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    snapshot: async (ctx) => ({
      edits: await listOpenEdits(ctx),
      ended: await listEndedEdits(ctx),
      allowed: ctx.app.settings.files.allow_edits,
    }),
  },
  edit: {
    name: /^edit:(.+)$/,
    showsOnlyRights: true,
    admit: loadWritableEdit,
    snapshot: async (ctx, id) => ({ edit: presentEdit(await loadEdit(ctx, id)) }),
  },
};

export const editBroadcasts: Broadcasts = {
  'edit.updated': {
    rooms: ({ edit }) => ['edits', `edit:${edit.id}`],
    present: (viewer, { type, data: { edit, projects, holds } }) =>
      can(viewer.actor, 'review.view', { depot: edit.depot, projects }) &&
      seesOwnHolds(viewer.actor, edit, holds)
        ? { type, data: { edit } }
        : null,
  },
};
