import { useState } from 'react';
import { useUser } from '../../../api/session.ts';
import { readStored, writeStored } from '../../../api/storage.ts';
import type { StopPlace } from './tour-store.ts';

/** A note that is being typed. */
export interface NoteDraft {
  place: StopPlace;
  text: string;
  /** The stop whose note it replaces, with that note as its writer saw it. */
  replaces?: { id: string; text: string };
}

/** The browser keeps it until it is saved or cancelled, so it survives a reload. */
export function useNoteDraft(
  review: number,
): [NoteDraft | null, (draft: NoteDraft | null) => void] {
  const key = `waggle.tour.note:${useUser()?.id}:${review}`;
  const [draft, setDraft] = useState(() => readStored<{ draft: NoteDraft }>(key).draft ?? null);
  function change(next: NoteDraft | null): void {
    setDraft(next);
    writeStored(key, next ? { draft: next } : {});
  }
  return [draft, change];
}
