import { Failure } from '../../../api/failure.ts';
import { read } from '../../../api/queries.ts';
import { listCopies } from './offline-copies.ts';

async function handIn(id: string, user: string): Promise<void> {
  const { edits } = await read('GET /edits/:id', { params: { id } });
  if (!edits.some(({ ending, away }) => ending || away.includes(user))) return;
  // Yjs is loaded only if there is something to send.
  const { EditConnection } = await import('./edit-connection.ts');
  const connection = new EditConnection(id, user);
  await connection.handIn();
  connection.dispose();
  connection.doc.destroy();
}

/** Sends the typing of windows that were closed without a connection. */
export async function handInCopies(user: string): Promise<void> {
  const sending = (await listCopies(user)).map((id) =>
    // The copy of an edit that cannot be reached now stays for the next visit.
    handIn(id, user).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
    }),
  );
  await Promise.all(sending);
}
