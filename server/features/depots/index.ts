export { adoptDefaultBranch, createDepot, removeFailedDepot, saveDepot } from './commands.ts';
export { depotBroadcasts, depotRooms } from './live.ts';
export { listDepots, loadDepot, type OpenDepot, openDepot, presentDepot } from './queries.ts';
export { depotRoutes } from './routes.ts';
export {
  type Closing,
  type DepotWrite,
  type DepotWriter,
  type OutcomeHandlers,
  openDepotForWriting,
  recoverDepots,
  writeDepot,
} from './writer.ts';
