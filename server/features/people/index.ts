export { followersOf, followRoutes, setFollowing } from './follows/index.ts';
export {
  createGroup,
  groupRoutes,
  listGroups,
  loadGroup,
  presentGroup,
  storeHandedOverGroup,
} from './groups/index.ts';
export {
  actorForKey,
  findKey,
  fingerprintOf,
  HOST_KEY,
  parseKey,
  type ServerKey,
  serverKey,
  signerOf,
} from './keys/index.ts';
export {
  confirmProject,
  createProject,
  findAffected,
  findHolders,
  findHoldersApart,
  type Holders,
  listProjects,
  listUnconfirmed,
  loadProject,
  openDeploy,
  openTests,
  presentProject,
  previewProject,
  projectRoutes,
  storeHandedOverProject,
} from './projects/index.ts';
export { removeSecondFactor } from './sign-on/index.ts';
export {
  loadPageData,
  setRequireLogin,
  setUpFromSettings,
  setupLink,
  siteRoutes,
} from './site/index.ts';
export {
  changePassword,
  createServiceAccount,
  createUser,
  editUser,
  identityOf,
  isAway,
  listUsers,
  loadAvatar,
  loadUser,
  lookUpPrincipals,
  presentUser,
  resolvePrincipals,
  resolveReviewers,
  resolveUsers,
  setDisabled,
  storeOutsideUser,
  userBroadcasts,
  userRoutes,
} from './users/index.ts';
