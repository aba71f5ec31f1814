export { findFilesHolding } from './grep.ts';
export { lookUp } from './symbols.ts';
