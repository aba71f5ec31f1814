import type { SharedEdit } from '../../contracts/editing/edits.ts';
import { DAY } from '../durations.ts';

/** How long a discarded edit can be restored. */
export const RESTORABLE_SECONDS = 30 * DAY;

/** One that nobody typed in holds nothing to restore. */
export function isRestorable({ ending, authors, updated }: SharedEdit, now: number): boolean {
  return ending?.action === 'discard' && authors.length > 0 && updated >= now - RESTORABLE_SECONDS;
}
