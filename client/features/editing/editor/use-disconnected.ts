import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { EditSession } from '../session/edit-session.ts';

const PATIENCE_MS = 2000;

/**
 * The users who are disconnected. The server can take 20 seconds to notice a dead connection, so
 * this also pings the other windows, and adds the users whose windows do not answer.
 */
export function useDisconnectedUsers({ away }: SharedEdit, session: EditSession): string[] {
  const { collaborators } = useSnapshot(session.state);
  const [overdue, setOverdue] = useState<number | null>(null);

  useEffect(() => {
    const rollCall = Math.random();
    session.tell({ rollCall });
    const timer = setTimeout(() => setOverdue(rollCall), PATIENCE_MS);
    return (): void => {
      clearTimeout(timer);
      session.tell({ rollCall: undefined });
    };
  }, [session]);

  // API clients publish no `answered`, and are ignored.
  const silent = collaborators.filter(
    ({ answered }) => overdue !== null && Array.isArray(answered) && !answered.includes(overdue),
  );
  return [...new Set([...away, ...silent.map(({ account }) => account)])];
}
