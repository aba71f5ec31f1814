export { callRunner } from './call-runner.ts';
export { callDeployer } from './deploy.ts';
export { testNewVersion } from './reactions.ts';
export { deployRoutes, testRunRoutes } from './routes.ts';
