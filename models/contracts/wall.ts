import type { CallTable } from './primitives.ts';

export const wallEvents = [] as const;
export const wallLiveEvents = [] as const;

export const wallCalls = {} satisfies CallTable;
