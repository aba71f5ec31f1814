// `/api/v8` and `/api/v9`.
import { withFields } from '../shared/fields.ts';
import { activityRoutes } from './activity.ts';
import { cacheRoutes } from './caches.ts';
import { changeRoutes } from './changes.ts';
import { commentRoutes } from './comments.ts';
import { groupRoutes } from './groups.ts';
import { projectRoutes } from './projects.ts';
import { reviewActionRoutes } from './review-actions.ts';
import { reviewRoutes } from './reviews.ts';
import { sessionRoutes } from './session.ts';
import { userRoutes } from './users.ts';
import { workflowRoutes } from './workflows.ts';

export const v9Routes = [
  ...sessionRoutes,
  ...reviewRoutes,
  ...reviewActionRoutes,
  ...commentRoutes,
  ...activityRoutes,
  ...changeRoutes,
  ...projectRoutes,
  ...groupRoutes,
  ...userRoutes,
  ...workflowRoutes,
  ...cacheRoutes,
].map(withFields);
