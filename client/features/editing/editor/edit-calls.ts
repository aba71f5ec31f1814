import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { applyToRoom } from '../../../sync/rooms.ts';

/** Shows the result of the user's own call at once, since its event may be late. */
export async function applyEdits(reply: Promise<{ edits: SharedEdit[] }>): Promise<SharedEdit[]> {
  const { edits } = await reply;
  for (const edit of edits)
    applyToRoom(`edit:${edit.id}`, { type: 'edit.updated', data: { edit } });
  return edits;
}
