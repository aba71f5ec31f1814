import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';

export type DashboardSection = 'turn' | 'own' | 'team' | 'waiting';

export function turnOf({ turns }: DashboardEntry, user: string): Turn | undefined {
  return turns.find((turn) => turn.user === user);
}

function sectionOf(review: DashboardEntry, user: string): DashboardSection {
  if (turnOf(review, user)) return 'turn';
  if (review.author === user) return 'own';
  // The user is asked only through a group or as a moderator, and has not taken part yet.
  const isUntouched = !review.participants.includes(user) && review.state === 'needsReview';
  return isUntouched ? 'team' : 'waiting';
}

/** Each review once. No order depends on the last update, so that rows stay where they are. */
export function groupIntoSections(
  reviews: readonly DashboardEntry[],
  user: string,
): Record<DashboardSection, DashboardEntry[]> {
  const on = (section: DashboardSection): DashboardEntry[] =>
    reviews.filter((review) => sectionOf(review, user) === section);
  const since = (review: DashboardEntry): number => turnOf(review, user)?.since ?? 0;
  return {
    turn: on('turn').sort((a, b) => since(a) - since(b) || a.id - b.id),
    own: on('own'),
    team: on('team').reverse(),
    waiting: on('waiting'),
  };
}
