export { updateDepot } from './access.ts';
export {
  addDepot,
  adoptDefaultBranch,
  createDepot,
  deleteDepot,
  saveDepot,
  storeDepot,
} from './commands.ts';
export { withMoveJournal } from './journal.ts';
export { depotBroadcasts } from './live.ts';
export {
  describeMirror,
  fetchAndWait,
  insertMirror,
  noteOnMirror,
  removeMirror,
  requestFetch,
  updateMirror,
  updateSchedule,
  upstreamOf,
} from './mirror-store.ts';
export { headsFor, listDepots, loadDepot, type OpenDepot, openDepot } from './queries.ts';
export { type Planner, writeRehearsed } from './rehearsal.ts';
export { openSignIn, sealSignIn, signInByKey } from './sign-ins.ts';
export {
  type DepotWrite,
  type DepotWriter,
  holdDepot,
  openDepotForWriting,
  withDepotLease,
  writeDepot,
} from './writer.ts';
