export { suggestedReviewerRoutes } from './routes.ts';
