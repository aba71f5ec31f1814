import { Button, Menu, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { transitionsOf } from '../../../sync/review-view.ts';
import { useConfirmation } from '../../../ui/hooks/use-confirmation.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import { StateIcon } from '../../../ui/marks/StateMark.tsx';
import { useOpenTaskCount } from '../../comments/common/use-comments.ts';
import { FinishReviewButton } from '../../comments/drafts/FinishReviewButton.tsx';
import { NextStepButton } from './NextStepButton.tsx';
import { useNextStep } from './next-step.ts';
import { labelOf } from './wording.ts';

const TransitionDialog = lazyDialog(
  async () => (await import('./TransitionDialog.tsx')).TransitionDialog,
);

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
}

function Moves({
  review,
  onChoose,
}: {
  review: ReviewView;
  onChoose(move: Transition): void;
}): ReactNode {
  const moves = transitionsOf(review);
  const openTasks = useOpenTaskCount(review.id);
  const isHeldUp =
    openTasks > 0 &&
    !moves.some((move) => move.startsWith('approved')) &&
    review.state !== 'approved';
  return (
    <>
      {moves.map((move) => (
        <Menu.Item
          key={move}
          leftSection={<StateIcon state={move} />}
          onClick={() => onChoose(move)}
        >
          {labelOf(review, move)}
        </Menu.Item>
      ))}
      {isHeldUp && <Menu.Label>{t('tasks.warning', { count: openTasks })}</Menu.Label>}
    </>
  );
}

/** The viewer's next step, and beside it a menu of every state that they may choose. */
export function MainActions({ review, version }: Props): ReactNode {
  const [chosen, choose] = useState<Transition | null>(null);
  const [isConfirmed, confirm] = useConfirmation();
  const step = useNextStep(review);

  // A transition can remove the focused button, so the focus moves to the menu.
  const menu = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isConfirmed && document.activeElement === document.body) menu.current?.focus();
  }, [isConfirmed]);

  function close(moved: boolean): void {
    choose(null);
    if (moved) confirm();
  }

  return (
    <>
      <FinishReviewButton
        topic={`reviews/${review.id}`}
        review={review}
        version={version}
        primary={!step}
      />
      {step && <NextStepButton step={step} review={review} version={version} onMove={choose} />}
      <Menu width={208}>
        <Menu.Target>
          <Button
            ref={menu}
            variant="default"
            px={6}
            title={t('review.changeState')}
            aria-label={t('review.changeState')}
            disabled={transitionsOf(review).length === 0}
          >
            <ChevronDown />
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Moves review={review} onChoose={choose} />
        </Menu.Dropdown>
      </Menu>
      {isConfirmed && (
        <Tooltip target={menu} label={t('review.updated')} position="bottom-end" opened />
      )}
      {chosen && (
        <TransitionDialog review={review} version={version} move={chosen} onClose={close} />
      )}
    </>
  );
}
