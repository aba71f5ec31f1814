import { useCallback, useSyncExternalStore } from 'react';
import type * as Y from 'yjs';
import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import { hasMarkers } from '../../../../models/rules/editing/conflict-markers.ts';
import type { EditSession } from '../session/edit-session.ts';

/** A shared text as it changes. That costs a copy for each key, so it is for files in conflict. */
export function useLiveText(text: Y.Text | null): string {
  const subscribe = useCallback(
    (onChange: () => void) => {
      text?.observe(onChange);
      return () => text?.unobserve(onChange);
    },
    [text],
  );
  return useSyncExternalStore(subscribe, () => text?.toString() ?? '');
}

export function useHasMarkers(session: EditSession, { key, clash }: EditedFile): boolean {
  return hasMarkers(useLiveText(clash && session.doc.getText(key)));
}
