import { useEffect } from 'react';
import type { FileList } from '../../../../models/contracts/repositories/diffs.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { pathInBranch, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import {
  type ComposerSlot,
  focus,
  keyOf,
  moveComposer,
  unsentIn,
  useComposerSlots,
} from '../../../sync/composers.ts';
import { catchTyping } from '../../../ui/keyboard/typing-ahead.ts';
import { hadFocus } from '../../comments/composer/use-composer-focus.ts';

/** How long the moved file may take to be drawn again. */
const REDRAW_MS = 3000;

/** Typing goes on in the new box. Until that is there, the page would read it as shortcuts. */
function moveToFile(slot: ComposerSlot, file: string): void {
  const context = { ...slot.context, ...unsentIn(slot)?.range, file };
  if (!moveComposer(slot, context) || !hadFocus(slot)) return;
  focus().wanted = keyOf({ ...slot, context });
  setTimeout(
    catchTyping(() => undefined),
    REDRAW_MS,
  );
}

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
      if (file) moveToFile(slot, file);
    }
  }, [review, listing, slots]);
}
