export { monitoringRouter } from './router.ts';
