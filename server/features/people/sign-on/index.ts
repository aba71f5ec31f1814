export { planLdapRecheck, recheckLdap } from './ldap-recheck.ts';
export { newcomerBroadcasts, newcomerRooms } from './live.ts';
export { finishOidc } from './oidc-flow.ts';
export { admitByPassword } from './password-login.ts';
export { providerNames } from './provider.ts';
export { signOnRoutes } from './routes.ts';
export { removeSecondFactor } from './second-factor.ts';
