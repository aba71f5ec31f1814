export { removeFailedDepot } from './remove-failed.ts';
