import { useMemo, useState } from 'react';

/** A file at a commit. */
export interface Origin {
  depot: string;
  rev: string;
  path: string;
}

/** What the side panel shows. */
export type PanelPage = Origin &
  (
    | { kind: 'name'; name: string }
    /** The names on a line, to choose from by keyboard. */
    | { kind: 'names'; names: string[] }
    | { kind: 'file'; line: number; hasBlame?: boolean }
  );

export interface Pages {
  stack: readonly PanelPage[];
  /** Begins again with these. */
  open(...pages: PanelPage[]): void;
  push(page: PanelPage): void;
  back(): void;
}

export function usePages(): Pages {
  const [stack, setStack] = useState<PanelPage[]>([]);
  return useMemo(
    () => ({
      stack,
      open: (...pages) => setStack(pages),
      push: (page) => setStack([...stack, page]),
      back: () => setStack(stack.slice(0, -1)),
    }),
    [stack],
  );
}
