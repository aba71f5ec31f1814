import { can } from '../../../access/policy.ts';
import type { Broadcasts } from '../../../core/live.ts';

export const auditBroadcasts: Broadcasts = {
  'audit.added': {
    rooms: () => ['administration'],
    present: ({ actor }, { type, data: { id, projects } }) =>
      can(actor, 'activity.view', { depot: null, projects }) ? { type, data: { id } } : null,
  },
};
