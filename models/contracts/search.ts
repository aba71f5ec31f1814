import type { CallTable } from './primitives.ts';

export const searchEvents = [] as const;
export const searchLiveEvents = [] as const;

export const searchCalls = {} satisfies CallTable;
