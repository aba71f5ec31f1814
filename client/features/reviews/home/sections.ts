import type { DashboardEntry } from '../../../../models/contracts/reviews/dashboard.ts';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';
import { withStacksTogether } from '../list/order.ts';

export const SECTIONS = ['turn', 'own', 'team', 'waiting'] as const;
type DashboardSection = (typeof SECTIONS)[number];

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

export type SectionRow = DashboardEntry & { section: DashboardSection };

/** Each review once, section by section. No order depends on the last update. */
export function inSections(reviews: readonly DashboardEntry[], user: string): SectionRow[] {
  const rows = reviews.map((review) => ({ ...review, section: sectionOf(review, user) }));
  const on = (section: DashboardSection): SectionRow[] =>
    rows.filter((row) => row.section === section);
  const since = (review: DashboardEntry): number => turnOf(review, user)?.since ?? 0;
  return [
    on('turn').sort((a, b) => since(a) - since(b) || a.id - b.id),
    on('own'),
    on('team').reverse(),
    on('waiting'),
  ].flatMap(withStacksTogether);
}
