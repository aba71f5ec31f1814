export { holdExistingWork } from './hold.ts';
export { privacyRoutes } from './routes.ts';
export { holdReviewsAbove } from './stacks.ts';
