import { useEffect } from 'react';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { pathInBranch, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { moveComposer, unsentIn, useComposerSlots } from '../../../sync/composers.ts';

/**
 * Unsent text names its file by a depot path, so it follows the review to another target branch.
 */
export function useRetargetedComposers(review: ReviewView, listing: FileList | null): void {
  const slots = useComposerSlots(`reviews/${review.id}`);

  useEffect(() => {
    const { depot, versions } = review;
    const formers = versions.flatMap(({ formerBranch }) => formerBranch ?? []);
    if (formers.length === 0 || !listing) return;
    const listed = new Set(listing.files.map(({ depotFile }) => depotFile));
    for (const slot of slots) {
      const { file: written } = slot.context;
      if (!written || listed.has(written)) continue;
      // A path of the branch `rel/1` also reads as one of `rel`, so the listed files decide.
      const file = formers
        .flatMap((branch) => pathInBranch({ depot, branch }, written) ?? [])
        .map((path) => toDepotFile(review, path))
        .find((moved) => listed.has(moved));
      if (file) moveComposer(slot, { ...slot.context, ...unsentIn(slot)?.range, file });
    }
  }, [review, listing, slots]);
}
