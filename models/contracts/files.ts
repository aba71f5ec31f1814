import type { CallTable } from './primitives.ts';

export const fileEvents = [] as const;
export const fileLiveEvents = [] as const;

export const fileCalls = {} satisfies CallTable;
