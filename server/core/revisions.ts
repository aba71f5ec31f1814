// The revisions that caches are checked against. They share the installation record, so that one
// read at the start of a request fetches them all.
import { randomUUID } from 'node:crypto';
import type { Tables } from '../../models/db/database.ts';
import type { Installation } from '../../models/db/schemas/system.ts';

/** Rows of these tables are cached by key. A miss is not cached, so an insert invalidates nothing. */
const ROW_TABLES = ['passwords', 'sessions', 'tokens'] as const;

/** Whole query results are cached for these tables, so an insert invalidates them too. */
const QUERY_TABLES = ['users', 'follows', 'notificationChoices', 'webhooks'] as const;

export type QueryTable = (typeof QUERY_TABLES)[number];
export type CachedTable = (typeof ROW_TABLES)[number] | QueryTable;

/** Each has a revision of its own, so that a write to one leaves the others cached. */
type Scope = CachedTable | 'directory';

export function revisionOf({ revisions }: Installation, scope: Scope): string {
  return revisions?.[scope] ?? '';
}

/**
 * Outdates what any process has cached of these scopes, once the transaction commits. Revisions are
 * random, so that one from an aborted transaction never comes up again. All callers write the same
 * record, so their transactions also run one after the other.
 */
export async function invalidate(db: Tables, ...scopes: Scope[]): Promise<void> {
  const $set = Object.fromEntries(scopes.map((scope) => [`revisions.${scope}`, randomUUID()]));
  if (scopes.length > 0) await db.installation.update({}, { $set });
}

/** Ends every transaction, so that no command can forget it. */
export function invalidateWrittenTables(db: Tables): Promise<void> {
  return invalidate(
    db,
    ...ROW_TABLES.filter((name) => db[name].hasRewritten),
    ...QUERY_TABLES.filter((name) => db[name].hasWritten),
  );
}
