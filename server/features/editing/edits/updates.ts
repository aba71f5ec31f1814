// An edit's Yjs document, as rows of updates.
import { ObjectId } from 'mongodb';
import * as Y from 'yjs';
import type { Tables } from '../../../../models/db/database.ts';
import type { DocumentUpdate } from '../../../../models/db/schemas/editing.ts';
import { bytesOf } from '../../../../models/db/schemas/editing.ts';
import { documentOf, updatesDuring } from '../../../../models/rules/editing/documents.ts';
import { rewriteText } from '../../../../models/rules/editing/rewrites.ts';
import { changesBetween } from '../../../../models/rules/editing/text-changes.ts';
import type { App } from '../../../core/context.ts';

/** A compacted update must fit one MongoDB document, so the largest rows may stay separate. */
const MAX_COMPACTED_BYTES = 8 * 1024 * 1024;

/** A process stores and reads one document's updates in order. */
export function withEditLock<Result>(
  app: App,
  id: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return app.mutex.run(`edit ${id}`, work);
}

function rowOf(document: string, update: Uint8Array, compacted = false): DocumentUpdate {
  // These ids rise with time.
  return { id: new ObjectId().toHexString(), document, update: Buffer.from(update), compacted };
}

export function appendUpdates(
  db: Tables,
  id: string,
  updates: readonly Uint8Array[],
  typedIn?: string,
): Promise<void> {
  return db.documentUpdates.insertBatch(
    updates.map((update) => ({ ...rowOf(id, update), typedIn })),
  );
}

/** Yjs accepts updates in any order, but takes quadratic time for those that arrive early. */
function oldestFirst(a: DocumentUpdate, b: DocumentUpdate): number {
  return Number(b.compacted) - Number(a.compacted) || (a.id < b.id ? -1 : 1);
}

/** Reads from one snapshot, so that a compaction is seen whole or not at all. */
async function readRows(app: App, document: string): Promise<DocumentUpdate[]> {
  return (await app.database.snapshot((db) => db.documentUpdates.find({ document }))).result;
}

export async function readUpdates(app: App, id: string): Promise<Uint8Array[]> {
  return (await withEditLock(app, id, () => readRows(app, id))).sort(oldestFirst).map(bytesOf);
}

export async function readDocument(app: App, id: string): Promise<Y.Doc> {
  return documentOf(await readUpdates(app, id));
}

/** Changes texts of a document, by their keys, and returns the updates that did it. */
export function rewrite(doc: Y.Doc, texts: Iterable<[string, string]>): Uint8Array[] {
  return updatesDuring(doc, () => {
    for (const [key, wanted] of texts) {
      const text = doc.getText(key);
      rewriteText(text, changesBetween(text.toString(), wanted));
    }
  });
}

/** Replaces exactly the rows that it read, so that a late update or a second compactor is safe. */
export async function compact(app: App, document: string): Promise<void> {
  const rows = await readRows(app, document);
  let bytes = 0;
  const taken = rows
    .sort((a, b) => bytesOf(a).length - bytesOf(b).length)
    .filter((row) => {
      bytes += bytesOf(row).length;
      return bytes <= MAX_COMPACTED_BYTES;
    });
  if (taken.length < 2) return;

  // Yjs drops deleted text only when it loads a document.
  const state = Y.encodeStateAsUpdate(documentOf(taken.sort(oldestFirst).map(bytesOf)));
  await app.database.transaction(async (db) => {
    await db.documentUpdates.insertBatch([rowOf(document, state, true)]);
    await db.documentUpdates.delete({ document, id: { $in: taken.map(({ id }) => id) } });
  });
}
