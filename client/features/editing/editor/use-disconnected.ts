import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { EditSession } from '../session/edit-session.ts';

const PATIENCE_MS = 2000;

/**
 * Who has dropped off. The server takes up to 20 seconds to notice a line that went silent, so this
 * also calls the roll, and adds those whose windows do not answer.
 */
export function useDropped({ away }: SharedEdit, session: EditSession): string[] {
  const { partners } = useSnapshot(session.state);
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

  // A program has no `answered`, and takes no part.
  const silent = partners.filter(
    ({ answered }) => overdue !== null && Array.isArray(answered) && !answered.includes(overdue),
  );
  return [...new Set([...away, ...silent.map(({ account }) => account)])];
}
