import type { ReactNode } from 'react';

interface Props {
  depotFile: string;
  /** Starts from this review's head version, and saves as its next. */
  review?: number;
  /** An icon, for a row of icons. */
  compact?: boolean;
}

/** Opens a file in the shared editor, and shows who is editing it already. */
export function EditFile(_props: Props): ReactNode {
  return null;
}
