import { z } from 'zod';
import { event } from '../primitives.ts';
import { GroupView } from './groups.ts';
import { ProjectView } from './projects.ts';

export const directoryLiveEvents = [
  /** It holds what is new or different. After a change to a workflow, that is only the revision. */
  event('directory.changed', {
    revision: z.string(),
    projects: z.array(ProjectView),
    groups: z.array(GroupView),
    removedProjects: z.array(z.string()),
    removedGroups: z.array(z.string()),
  }),
] as const;
