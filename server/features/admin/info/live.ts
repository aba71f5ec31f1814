import { authorize } from '../../../access/policy.ts';
import type { RoomDefinitions } from '../../../core/live.ts';
import { listAudit } from '../../feeds/index.ts';
import { loadReport } from '../workers/index.ts';

export const infoRooms: RoomDefinitions<'administration'> = {
  administration: {
    name: /^administration$/,
    showsOnlyRights: true,
    admit: ({ actor }) => authorize(actor, 'site.manage'),
    snapshot: async (ctx) => ({
      marks: (await loadReport(ctx)).marks,
      audit: (await listAudit(ctx, { max: 1 }))[0]?.id ?? 0,
    }),
  },
};
