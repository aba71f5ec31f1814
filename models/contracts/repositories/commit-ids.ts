// Apart from the schemas, so that the app's first bundle can have these without zod.

/** A commit id, or enough of its start. */
export const COMMIT_PREFIX = /^[\da-f]{7,64}$/i;

/** How many ids one call looks up. */
export const MAX_IDS_AT_ONCE = 50;
