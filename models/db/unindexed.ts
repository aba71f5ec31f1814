/**
 * Marks a query that is meant to read its whole table: one that stays small, or a rare purge of one
 * that expires. The tests' MongoDB refuses any other query that no index serves. Every row meets the
 * added condition, which leads through the index that every table has.
 */
export function unindexed<const Query extends object>(query: Query): Query {
  return { ...query, _id: { $exists: true } };
}
