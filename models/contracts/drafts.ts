import type { CallTable } from './primitives.ts';

export const draftEvents = [] as const;
export const draftLiveEvents = [] as const;

export const draftCalls = {} satisfies CallTable;
