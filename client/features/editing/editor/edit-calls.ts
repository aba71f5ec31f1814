import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { applyToRoom } from '../../../sync/rooms.ts';

/** Shows the outcome of one's own call at once: its event may still be on its way. */
export async function adopt(reply: Promise<{ edits: SharedEdit[] }>): Promise<SharedEdit[]> {
  const { edits } = await reply;
  for (const edit of edits)
    applyToRoom(`edit:${edit.id}`, { type: 'edit.updated', data: { edit } });
  return edits;
}
