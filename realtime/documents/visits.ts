import { createHash } from 'node:crypto';
import type { Db } from 'mongodb';
import type { CursorsRecord } from '../../models/db/schemas/editing.ts';

const PREFIX = 'visit ';

/** A user who works on a document without a connection counts as a process of their own. */
export function visitOf(user: string): string {
  return PREFIX + user;
}

export function isVisit(process: string): boolean {
  return process.startsWith(PREFIX);
}

/** Shows such a user's cursor to the document's peers, in every process. */
export async function showVisitor(
  db: Db,
  { document, user, expires }: { document: string; user: string; expires: Date },
  state: object,
): Promise<void> {
  const process = visitOf(user);
  const client = createHash('sha1').update(process).digest().readUInt32BE();
  const cursors: CursorsRecord['cursors'] = [[client, JSON.stringify({ ...state, account: user })]];
  await db
    .collection<CursorsRecord>('cursors')
    .replaceOne(
      { _id: `${document} ${process}` },
      { document, process, cursors, expires },
      { upsert: true },
    );
}
