export { addFacts } from './projection.ts';
