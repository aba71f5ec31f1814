/**
 * Marks a query that is meant to scan its whole table: a small table, or a rare purge of one whose
 * rows expire. The tests' MongoDB refuses any other query that no index serves. The added condition
 * matches every row, and makes the query use the `_id` index.
 */
export function unindexed<const Query extends object>(query: Query): Query {
  return { ...query, _id: { $exists: true } };
}
