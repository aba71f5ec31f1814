export { verdictsOn } from './testing.ts';
