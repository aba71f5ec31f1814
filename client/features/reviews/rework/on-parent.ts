import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';

export function isOnOpenParent({ blockers }: ReviewView): boolean {
  return blockers.some((blocker) => blocker.kind === 'parent' && blocker.status === 'open');
}
