import type { CallTable } from './primitives.ts';

export const editEvents = [] as const;
export const editLiveEvents = [] as const;

export const editCalls = {} satisfies CallTable;
