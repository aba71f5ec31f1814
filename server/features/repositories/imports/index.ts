export { importDepot } from './import-depot.ts';
