import { authorize } from '../../../access/policy.ts';
import type { RoomDefinitions } from '../../../core/live.ts';
import { listGroups, presentGroup } from '../groups/index.ts';
import { listProjects, presentProject } from '../projects/index.ts';

/** Every window keeps this room, for the names of projects and groups and for its pickers. */
export const directoryRooms: RoomDefinitions<'directory'> = {
  directory: {
    name: /^directory$/,
    admit: (ctx) => authorize(ctx.actor, 'site.view'),
    snapshot: async (ctx) => ({
      revision: ctx.actor.directory.revision,
      projects: listProjects(ctx).map((project) => presentProject(ctx, project)),
      groups: listGroups(ctx).map((group) => presentGroup(ctx, group)),
    }),
  },
};
