import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CommitId } from '../../../ui/GitNames.tsx';

/** The width of a column of them. */
export const CHANGE_NUMBER_WIDTH = 148;

/** A change in a list. Its commit comes first, so that the ids line up. */
export function ChangeNumber({ change, commit }: { change: number; commit: string }): ReactNode {
  return (
    <Link to={`/changes/${change}`}>
      <CommitId id={commit} /> {change}
    </Link>
  );
}
