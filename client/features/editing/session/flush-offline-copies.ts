import { Failure } from '../../../api/failure.ts';
import { read } from '../../../api/queries.ts';
import { listOfflineCopies } from './offline-copies.ts';

async function flush(id: string, user: string): Promise<void> {
  const { edits } = await read('GET /edits/:id', { params: { id } });
  if (!edits.some(({ ending, away }) => ending || away.includes(user))) return;
  // Yjs is loaded only if there is something to send.
  const { EditConnection } = await import('./edit-connection.ts');
  const connection = new EditConnection(id, user);
  // A browser cannot tell a refusal from an outage, so after either the copy waits for the next visit.
  const failed = new Promise((resolve) => connection.provider.once('connection-error', resolve));
  await Promise.race([connection.flush(), failed]);
  connection.dispose();
  connection.doc.destroy();
}

/** Sends the changes of windows that were closed while offline. */
export async function flushOfflineCopies(user: string): Promise<void> {
  const sending = (await listOfflineCopies(user)).map((id) =>
    // The copy of an edit that cannot be reached now stays for the next visit.
    flush(id, user).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
    }),
  );
  await Promise.all(sending);
}
