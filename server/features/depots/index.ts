export { adoptDefaultBranch, createDepot, removeFailedDepot, saveDepot } from './commands.ts';
export { listDepots, loadDepot, type OpenDepot, openDepot, presentDepot } from './queries.ts';
export { depotRoutes } from './routes.ts';
export {
  type Closing,
  type DepotWrite,
  type DepotWriter,
  openDepotForWriting,
  recoverDepots,
  writeDepot,
} from './writer.ts';
