import { useEffect, useMemo, useState } from 'react';
import type { ContextInput, Position } from '../../../../models/contracts/comments/comments.ts';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import { call } from '../../../api/call.ts';
import { draftIn, keyOf, moveDraft, type Slot, useDraftSlots } from '../../../sync/drafts.ts';
import { useRoom } from '../../../sync/rooms.ts';
import type { Positions } from '../../comments/in-diff/placement.ts';

function contextOf(
  { file, leftLine, rightLine, startLine }: Position,
  version: number,
): ContextInput {
  const lines = rightLine ? { rightLine, startLine } : { leftLine: leftLine ?? undefined };
  return { version, file, ...lines };
}

/**
 * Takes unsent text along to the version on screen. Text whose lines have changed stays with its
 * own version, and its position is added to `others`, so that it shows at the top of its file.
 */
export function useMovedDrafts(
  id: number,
  { from, to }: ShownVersions,
  listing: FileList | null,
  others: Positions | null,
): Positions | null {
  const slots = useDraftSlots(`reviews/${id}`);
  const { seed } = useRoom('review', id);
  const [stayed, setStayed] = useState<Positions>(new Map());

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new seed marks a connection that is back
  useEffect(() => {
    let wanted = true;
    const files = new Map(listing?.files.map((file) => [file.depotFile, file]));

    async function place(slot: Slot): Promise<[string, Position][]> {
      const query = { ...slot.context, ...draftIn(slot)?.range, shownIn: to };
      const params = { kind: 'reviews', id } as const;
      const { position } = await call('GET /comments/:kind/:id/context', { params, query });
      const file = position && files.get(position.file);
      if (!wanted || !position || !file) return [];
      // It is on screen already, where the left side is its own version.
      if (slot.context.version === from && !file.againstBase && slot.context.rightLine) return [];
      if (!position.outdated && moveDraft(slot, contextOf(position, to))) return [];
      return [[keyOf(slot), position]];
    }

    const foreign = slots.filter(({ context }) => context.file && context.version !== to);
    if (listing && foreign.length > 0) {
      // Until an answer comes, the text is on the Comments tab.
      void Promise.all(foreign.map((slot) => place(slot).catch(() => []))).then(
        (placed) => wanted && setStayed(new Map(placed.flat())),
      );
    }
    return (): void => {
      wanted = false;
    };
  }, [id, from, to, listing, slots, seed]);

  return useMemo(
    () => (others && stayed.size > 0 ? new Map([...others, ...stayed]) : others),
    [others, stayed],
  );
}
