import { t } from 'i18next';
import {
  Archive,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  GitCommitHorizontal,
  PencilLine,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewSummary, Transition } from '../../../models/contracts/reviews/reviews.ts';
import { Chip, type Mark } from '../Chip.tsx';

type ShownState = Transition | 'draft';

/** Each state has its own shape, so that colour never works alone. */
const MARKS: Record<ShownState, Mark> = {
  draft: [CircleDashed, 'muted'],
  needsReview: [CircleDot, 'info'],
  needsRevision: [PencilLine, 'bad'],
  approved: [CircleCheck, 'good'],
  'approved:commit': [GitCommitHorizontal, 'done'],
  rejected: [CircleX, 'bad'],
  archived: [Archive, 'muted'],
};

type Stated = Pick<ReviewSummary, 'state' | 'pending' | 'draft'>;

export function shownState({ state, pending, draft }: Stated): ShownState {
  if (draft && state.startsWith('needs')) return 'draft';
  return state === 'approved' && !pending ? 'approved:commit' : state;
}

export function StateIcon({ state }: { state: ShownState }): ReactNode {
  const [Icon, tone] = MARKS[state];
  return <Icon color={`var(--${tone})`} />;
}

export function StateChip({ review }: { review: Stated }): ReactNode {
  const state = shownState(review);
  return <Chip mark={MARKS[state]}>{t(`review.states.${state}`)}</Chip>;
}
