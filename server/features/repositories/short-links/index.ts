export { expand, shorten } from './short-links.ts';
