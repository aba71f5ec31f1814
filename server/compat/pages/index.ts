// The calls that Swarm's own pages make, outside `/api`. All answer with data, never with HTML.
import { administrationRoutes } from './administration.ts';
import { commentFormRoutes } from './comments.ts';
import { filePageRoutes } from './files.ts';
import { jobPageRoutes } from './jobs.ts';
import { reviewFormRoutes } from './review-forms.ts';
import { reviewPageRoutes } from './reviews.ts';
import { teamRoutes } from './teams.ts';

export const pageRoutes = [
  ...administrationRoutes,
  ...reviewFormRoutes,
  ...commentFormRoutes,
  ...reviewPageRoutes,
  ...jobPageRoutes,
  ...filePageRoutes,
  ...teamRoutes,
];
