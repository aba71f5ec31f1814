import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';

export type Shelf = 'turn' | 'own' | 'team' | 'waiting';

export function turnOf({ turns }: DashboardEntry, user: string): Turn | undefined {
  return turns.find((turn) => turn.user === user);
}

function shelfOf(review: DashboardEntry, user: string): Shelf {
  if (turnOf(review, user)) return 'turn';
  if (review.author === user) return 'own';
  // It asks a group of theirs, or its branch's moderators, and they have not stepped in.
  const isUntouched = !review.participants.includes(user) && review.state === 'needsReview';
  return isUntouched ? 'team' : 'waiting';
}

/** Each review once. No order depends on the last update, so that rows stay where they are. */
export function shelve(
  reviews: readonly DashboardEntry[],
  user: string,
): Record<Shelf, DashboardEntry[]> {
  const on = (shelf: Shelf): DashboardEntry[] =>
    reviews.filter((review) => shelfOf(review, user) === shelf);
  const since = (review: DashboardEntry): number => turnOf(review, user)?.since ?? 0;
  return {
    turn: on('turn').sort((a, b) => since(a) - since(b) || a.id - b.id),
    own: on('own'),
    team: on('team').reverse(),
    waiting: on('waiting'),
  };
}
