export { MAX_PARSED_BYTES, type Skipped, type Source } from './budget.ts';
export type { SourceFile } from './names/batches.ts';
export type { FileUses } from './names/find-names.ts';
export type { IndexEntry } from './names/index-files.ts';
export { keyFor, mayHold } from './names/name-filter.ts';
export { Syntax } from './syntax.ts';
