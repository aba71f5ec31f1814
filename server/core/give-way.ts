import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { App } from './context.ts';

const PAUSE_MS = 10;

/**
 * Goes between the slices of bulky work, and leaves the processor to a write that is under way. The
 * pause is bounded, so steady writing slows that work but does not starve it.
 */
export function giveWayToWrites({ database }: App): Promise<void> {
  return database.isWriting ? sleep(PAUSE_MS) : nextTurn();
}
