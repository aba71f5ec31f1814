import type { Filter } from 'mongodb';
import type { Tables } from '../../models/db/database.ts';
import type { FindOptions, Table } from '../../models/db/table.ts';
import { keyOf } from '../../models/db/unit-of-work.ts';
import type { Context } from '../core/context.ts';
import type { QueryTable } from '../core/revisions.ts';

type RowIn<Name extends keyof Tables> = Tables[Name] extends Table<infer Row> ? Row : never;

/**
 * A cached `find`, for who is notified of an event: nearly every command asks, and the result rarely
 * changes. In a transaction it may be as old as the request, so its rows must not be written back.
 */
export function findAudience<Name extends QueryTable>(
  ctx: Context,
  name: Name,
  filter: Filter<RowIn<Name>>,
  options: FindOptions<RowIn<Name>> = {},
): Promise<readonly RowIn<Name>[]> {
  const findIn = (db: Tables): Promise<RowIn<Name>[]> =>
    (db[name] as Table<object> as Table<RowIn<Name>>).find(filter, options);

  if (!('afterCommit' in ctx) || ctx.db[name].hasWritten) return findIn(ctx.db);
  const { authCache, database } = ctx.app;
  return authCache.query(name, keyOf({ filter, options }), () => findIn(database.tables));
}
