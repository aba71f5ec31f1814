export { advanceReview, noticeProgress } from './advance.ts';
export { autopilotRoutes } from './routes.ts';
