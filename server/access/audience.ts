import type { Filter } from 'mongodb';
import type { Tables } from '../../models/db/database.ts';
import type { FindOptions, Table } from '../../models/db/table.ts';
import { keyOf } from '../../models/db/unit-of-work.ts';
import type { Context } from '../core/context.ts';
import type { AUDIENCE_TABLES } from '../core/installation.ts';

type RowIn<Name extends keyof Tables> = Tables[Name] extends Table<infer Row> ? Row : never;

/**
 * As `find`, for who hears of an act: nearly every command asks that, and the answer rarely changes.
 * In a transaction it may be as old as the request, so such a row must not be written back.
 */
export function findAudience<Name extends (typeof AUDIENCE_TABLES)[number]>(
  ctx: Context,
  name: Name,
  filter: Filter<RowIn<Name>>,
  options: FindOptions<RowIn<Name>> = {},
): Promise<readonly RowIn<Name>[]> {
  const findIn = (db: Tables): Promise<RowIn<Name>[]> =>
    (db[name] as Table<object> as Table<RowIn<Name>>).find(filter, options);

  if (!('afterCommit' in ctx) || ctx.db[name].hasWritten) return findIn(ctx.db);
  const { authCache, database } = ctx.app;
  return authCache.recall(keyOf({ name, filter, options }), () => findIn(database.tables));
}
