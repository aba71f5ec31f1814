import { t } from 'i18next';
import {
  Archive,
  CircleCheck,
  CircleDot,
  CircleX,
  GitCommitHorizontal,
  type LucideIcon,
  PencilLine,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewSummary, Transition } from '../../../models/contracts/reviews.ts';
import classes from './reviews.module.css';

/** Each state has its own shape, so that colour never works alone. */
const MARKS: Record<Transition, [LucideIcon, tone: string]> = {
  needsReview: [CircleDot, 'info'],
  needsRevision: [PencilLine, 'bad'],
  approved: [CircleCheck, 'good'],
  'approved:commit': [GitCommitHorizontal, 'done'],
  rejected: [CircleX, 'bad'],
  archived: [Archive, 'muted'],
};

type Stated = Pick<ReviewSummary, 'state' | 'pending'>;

export function shownState({ state, pending }: Stated): Transition {
  return state === 'approved' && !pending ? 'approved:commit' : state;
}

export function StateIcon({ state }: { state: Transition }): ReactNode {
  const [Icon, tone] = MARKS[state];
  return <Icon color={`var(--${tone})`} />;
}

export function StateChip({ review }: { review: Stated }): ReactNode {
  const state = shownState(review);
  return (
    <span className={classes.chip} style={{ color: `var(--${MARKS[state][1]})` }}>
      <StateIcon state={state} />
      {t(`review.states.${state}`)}
    </span>
  );
}
