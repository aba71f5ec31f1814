export { openScratch as default } from '../server/testing/scratch.ts';
