import { Button, Menu, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { transitionsOf } from '../../../sync/review-view.ts';
import { useConfirmation } from '../../../ui/hooks/use-confirmation.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { StateIcon } from '../../../ui/marks/StateMark.tsx';
import { useOpenTaskCount } from '../../comments/common/use-comments.ts';
import { setReviewIsDraft } from '../management/EditMenu.tsx';

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
}

function labelOf(review: ReviewView, move: Transition): string {
  const onlyCommits = move === 'approved:commit' && review.state === 'approved';
  return t(onlyCommits ? 'review.moves.commit' : `review.moves.${move}`);
}

/** The transition to offer this user as the primary button. */
function likelyTransition(review: ReviewView, user: string | undefined): Transition | undefined {
  const isAuthor = user === review.author;
  // An approved review can need another approval, from the moderator of a newly affected project.
  if (review.state === 'approved' && 'approved' in review.transitions) return 'approved';
  // The menu still offers to commit, since the conflict may have gone a moment ago.
  if (review.state === 'approved') return review.drift?.count ? undefined : 'approved:commit';
  if (review.state === 'needsReview' && !isAuthor) return 'approved';
  return review.state === 'needsRevision' && isAuthor ? 'needsReview' : undefined;
}

const TransitionDialog = lazyPart(
  async () => (await import('./TransitionDialog.tsx')).TransitionDialog,
);

export function StateMenu({ review, version }: Props): ReactNode {
  const [chosen, choose] = useState<Transition | null>(null);
  const [isConfirmed, confirm] = useConfirmation();
  const moves = transitionsOf(review);
  const openTasks = useOpenTaskCount(review.id);
  const isHeldUp =
    openTasks > 0 &&
    !moves.some((move) => move.startsWith('approved')) &&
    review.state !== 'approved';
  const likely = likelyTransition(review, useUser()?.id);
  const canReady = review.draft && review.canEditAuthor;
  const primary = canReady ? undefined : moves.find((move) => move === likely);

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
      {canReady && (
        <Button onClick={() => setReviewIsDraft(review, false)}>{t('manage.ready')}</Button>
      )}
      <Tooltip label={t('review.updated')} opened={isConfirmed} position="bottom-end">
        <Button.Group>
          {primary && <Button onClick={() => choose(primary)}>{labelOf(review, primary)}</Button>}
          <Menu width={208}>
            <Menu.Target>
              <Button
                ref={menu}
                variant={primary ? 'filled' : 'default'}
                px={primary ? 6 : 12}
                ml={primary ? 1 : 0}
                aria-label={t('review.changeState')}
                disabled={moves.length === 0}
              >
                {!primary && <span>{t('review.state')}&nbsp;</span>}
                <ChevronDown />
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {moves.map((move) => (
                <Menu.Item
                  key={move}
                  leftSection={<StateIcon state={move} />}
                  onClick={() => choose(move)}
                >
                  {labelOf(review, move)}
                </Menu.Item>
              ))}
              {isHeldUp && <Menu.Label>{t('tasks.warning', { count: openTasks })}</Menu.Label>}
            </Menu.Dropdown>
          </Menu>
        </Button.Group>
      </Tooltip>
      {chosen && (
        <TransitionDialog
          review={review}
          version={version}
          move={chosen}
          label={labelOf(review, chosen)}
          onClose={close}
        />
      )}
    </>
  );
}
