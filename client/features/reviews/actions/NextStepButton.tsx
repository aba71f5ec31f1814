import { Button } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { handlerOf } from '../../../ui/keyboard/shortcuts.ts';
import { askToCommit } from '../../automation/CommitWhenReady.tsx';
import { setReviewIsDraft } from '../management/EditMenu.tsx';
import { LazyReviewersDialog } from '../management/Reviewers.tsx';
import { LazyConflictDialog } from '../rework/UpdateOffer.tsx';
import type { NextStep } from './next-step.ts';
import { labelOf } from './wording.ts';

interface Props {
  step: NextStep;
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
  onMove(move: Transition): void;
}

function labelFor(step: NextStep, review: ReviewView): string {
  if (step.kind !== 'move') return t(`review.nextSteps.${step.kind}`);
  if (step.move !== 'needsReview') return labelOf(review, step.move);
  return t(`review.nextSteps.${review.state === 'needsRevision' ? 'askAgain' : 'reopen'}`);
}

export function NextStepButton({ step, review, version, onMove }: Props): ReactNode {
  const [dialog, setDialog] = useState<'addReviewers' | 'resolveConflict' | null>(null);
  const close = (): void => setDialog(null);
  const actions: Partial<Record<NextStep['kind'], () => void>> = {
    move: () => step.kind === 'move' && onMove(step.move),
    ready: () => setReviewIsDraft(review, false),
    addReviewers: () => setDialog('addReviewers'),
    resolveConflict: () => setDialog('resolveConflict'),
    resolveThreads: () => handlerOf('nextUnresolved')?.(),
    commitWhenReady: () => askToCommit(review.id, version),
  };
  const onClick = actions[step.kind];
  return (
    <>
      <Button disabled={!onClick} onClick={onClick}>
        {labelFor(step, review)}
      </Button>
      {dialog === 'addReviewers' && <LazyReviewersDialog review={review} onClose={close} />}
      {dialog === 'resolveConflict' && (
        <LazyConflictDialog review={review} refusal={null} onClose={close} />
      )}
    </>
  );
}
