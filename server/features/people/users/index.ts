export { loadAvatar } from './avatars.ts';
export {
  changePassword,
  checkCurrentPassword,
  claimUser,
  createServiceAccount,
  createUser,
  editUser,
  saveUser,
  saveUserQuietly,
  storeOutsideUser,
  storeUser,
} from './commands.ts';
export { setDisabled } from './disabling.ts';
export { identityOf } from './identity.ts';
export { userBroadcasts } from './live.ts';
export { accountToReset, finishReset, requestReset } from './password-resets.ts';
export {
  lookUpPrincipals,
  resolvePrincipals,
  resolveReviewers,
  resolveUsers,
} from './principals.ts';
export { isAway, listUsers, loadUser, presentUser } from './queries.ts';
export { userRoutes } from './routes.ts';
export { endSession, signOutElsewhere, storeSession } from './sessions.ts';
