export { updateDepot } from './access.ts';
export {
  addDepot,
  adoptDefaultBranch,
  createDepot,
  removeFailedDepot,
  saveDepot,
} from './commands.ts';
export { depotBroadcasts } from './live.ts';
export {
  describeMirror,
  fetchAndWait,
  noteOnMirror,
  requestFetch,
  updateMirror,
  upstreamOf,
} from './mirror-store.ts';
export { listDepots, loadDepot, type OpenDepot, openDepot } from './queries.ts';
export { openSignIn, sealSignIn } from './sign-ins.ts';
export {
  type DepotWrite,
  type DepotWriter,
  holdDepot,
  openDepotForWriting,
  withDepotLease,
  writeDepot,
} from './writer.ts';
