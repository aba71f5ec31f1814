import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import type { ContextInput, Position } from '../../../../models/contracts/comments/comments.ts';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import type { ShownVersions } from '../../../../models/contracts/reviews/bootstrap.ts';
import { call } from '../../../api/call.ts';
import {
  type ComposerSlot,
  keyOf,
  moveComposer,
  unsentIn,
  useComposerSlots,
} from '../../../sync/composers.ts';
import type { Positions } from '../../comments/in-diff/placement.ts';

type Ported = readonly { key: string; position: Position | null }[];

const NONE: Ported = [];

function contextOf(
  { file, leftLine, rightLine, startLine }: Position,
  version: number,
): ContextInput {
  const lines = rightLine ? { rightLine, startLine } : { leftLine: leftLine ?? undefined };
  return { version, file, ...lines };
}

/** Where each unsent comment's lines are in a version, or null if that is unknown. */
function usePortedPositions(
  id: number,
  version: number,
  slots: readonly ComposerSlot[],
): { ported: Ported; isCurrent: boolean } {
  const params = { kind: 'reviews', id } as const;
  const requests = slots.map((slot) => ({
    key: keyOf(slot),
    query: { ...slot.context, ...unsentIn(slot)?.range, shownIn: version },
  }));

  function fetchAll(): Promise<Ported> {
    return Promise.all(
      requests.map(async ({ key, query }) => {
        const reply = await call('GET /comments/:kind/:id/context', { params, query }).catch(
          () => null,
        );
        return { key, position: reply?.position ?? null };
      }),
    );
  }

  const { data = NONE, isPlaceholderData } = useQuery({
    queryKey: ['ported positions', id, requests],
    queryFn: requests.length > 0 ? fetchAll : skipToken,
    placeholderData: keepPreviousData,
  });
  return { ported: data, isCurrent: !isPlaceholderData };
}

/**
 * Takes unsent text along to the version on screen. Text whose lines have changed stays with its
 * own version, and its position is added to `others`, so that it shows at the top of its file.
 * Until its position is known, the text is on the Comments tab.
 */
export function useMovedComposers(
  id: number,
  { from, to }: ShownVersions,
  listing: FileList | null,
  others: Positions | null,
): Positions | null {
  const slots = useComposerSlots(`reviews/${id}`);
  const foreign = useMemo(
    () => slots.filter(({ context }) => context.file && !context.message && context.version !== to),
    [slots, to],
  );
  const { ported, isCurrent } = usePortedPositions(id, to, foreign);

  const placed = useMemo(
    () =>
      foreign.flatMap((slot) => {
        const position = ported.find(({ key }) => key === keyOf(slot))?.position;
        const file = listing?.files.find(({ depotFile }) => depotFile === position?.file);
        if (!position || !file) return [];
        // It is on screen already, where the left side is its own version.
        if (slot.context.version === from && !file.againstBase && slot.context.rightLine) return [];
        return [{ slot, position }];
      }),
    [foreign, ported, listing, from],
  );

  useEffect(() => {
    for (const { slot, position } of isCurrent ? placed : []) {
      if (!position.outdated) moveComposer(slot, contextOf(position, to));
    }
  }, [placed, isCurrent, to]);

  return useMemo(() => {
    if (!others || placed.length === 0) return others;
    const own = placed.map(({ slot, position }) => [keyOf(slot), position] as const);
    return new Map([...others, ...own]);
  }, [others, placed]);
}
