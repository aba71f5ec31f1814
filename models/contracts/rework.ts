import type { CallTable } from './primitives.ts';

export const reworkEvents = [] as const;
export const reworkLiveEvents = [] as const;

export const reworkCalls = {} satisfies CallTable;
