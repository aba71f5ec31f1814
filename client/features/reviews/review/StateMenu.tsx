import { Button, Menu, Textarea, Tooltip } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { defaultMessage, takesMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { useUser } from '../../../api/session.ts';
import { refreshReview, transitionsOf } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { useConfirmation } from '../../../ui/hooks/use-confirmation.ts';
import { StateIcon } from '../../../ui/marks/StateMark.tsx';
import { Problem } from '../../../ui/States.tsx';
import { useOpenTaskCount } from '../../comments/common/use-comments.ts';
import { CommitChoices, useCommitChoices } from '../../jobs/CommitChoices.tsx';
import { StrategyChoice } from '../commits/StrategyChoice.tsx';
import { setReviewIsDraft } from '../management/EditMenu.tsx';
import { CommitProblem } from './CommitProblem.tsx';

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

function TransitionDialog({
  review,
  version,
  move,
  onClose,
}: Props & { move: Transition; onClose(moved: boolean): void }): ReactNode {
  const commits = move === 'approved:commit';
  const [strategy, setStrategy] = useState(review.strategy);
  const form = useForm({
    initialValues: { text: commits ? defaultMessage(review, strategy) : '' },
  });
  const openTasks = useOpenTaskCount(review.id);
  const choices = useCommitChoices(review.id);
  const [label] = useState(labelOf(review, move));
  const [commitError, setCommitError] = useState<string | null>(null);

  function changeStrategy(next: Strategy): void {
    const isUnedited = form.values.text === defaultMessage(review, strategy);
    if (isUnedited) form.setFieldValue('text', defaultMessage(review, next));
    setStrategy(next);
  }

  async function submit({ text }: typeof form.values): Promise<void> {
    const { id } = review;
    setCommitError(null);
    try {
      await call('POST /reviews/:id/transitions', {
        params: { id },
        body: { transition: move, text, version, ...(commits && { ...choices.input, strategy }) },
      });
    } catch (error) {
      const { fields, message } = asFailure(error);
      if (!commits || 'text' in fields) throw error;
      setCommitError(message);
      return;
    }
    await refreshReview(id);
    onClose(true);
  }

  return (
    <Dialog title={label} wide onClose={() => onClose(false)}>
      <Form form={form} action={label} onSubmit={submit} onCancel={() => onClose(false)}>
        {commitError && <CommitProblem reason={commitError} />}
        {move.startsWith('approved') && openTasks > 0 && (
          <Problem>{t('tasks.warning', { count: openTasks })}</Problem>
        )}
        {commits && (
          <StrategyChoice
            review={review}
            version={version}
            value={strategy}
            onChange={changeStrategy}
          />
        )}
        {(!commits || takesMessage(strategy)) && (
          <Textarea
            label={t(commits ? 'review.commitMessage' : 'review.moveComment')}
            required={commits}
            autosize
            minRows={3}
            maxRows={16}
            data-autofocus
            {...form.getInputProps('text')}
          />
        )}
        {commits && <CommitChoices {...choices} />}
      </Form>
    </Dialog>
  );
}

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
        <TransitionDialog review={review} version={version} move={chosen} onClose={close} />
      )}
    </>
  );
}
