import type { ImportedItem } from '../../../../models/db/schemas/admin.ts';
import type { Context, Transaction } from '../../../core/context.ts';

export const REMARK_KEY = /^(comment|line|review)-/;

export function pullKey(number: number): string {
  return `pull ${number}`;
}

export function findItem(
  { db }: Context,
  scope: string,
  key: string,
): Promise<ImportedItem | null> {
  return db.importedItems.findOne({ scope, key });
}

export async function saveItem(
  { db }: Transaction,
  { scope, key, ...$set }: ImportedItem,
): Promise<void> {
  await db.importedItems.update({ scope, key }, { $set }, { upsert: true });
}
