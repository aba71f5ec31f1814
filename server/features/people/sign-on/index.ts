export { finishOidc } from './oidc-flow.ts';
export { admitByPassword } from './password-login.ts';
export { providerNames } from './provider.ts';
export { removeSecondFactor } from './second-factor.ts';
