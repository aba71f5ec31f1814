import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import type { ReviewView, Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { defaultMessage, takesMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { closeComposer } from '../../../sync/composers.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Problem } from '../../../ui/States.tsx';
import { useOpenTaskCount } from '../../comments/common/use-comments.ts';
import { FormComposer } from '../../comments/composer/FormComposer.tsx';
import { useFormText } from '../../comments/composer/use-form-text.ts';
import { CommitChoices, useCommitChoices } from '../../jobs/CommitChoices.tsx';
import { StrategyChoice } from '../commits/StrategyChoice.tsx';
import { CommitMessageField } from './CommitMessageField.tsx';
import { CommitProblem } from './CommitProblem.tsx';
import { labelOf } from './wording.ts';

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
  move: Transition;
  onClose(moved: boolean): void;
}

export function TransitionDialog({ review, version, move, onClose }: Props): ReactNode {
  const commits = move === 'approved:commit';
  const [strategy, setStrategy] = useState(review.strategy);
  const form = useForm({
    initialValues: { text: commits ? defaultMessage(review, strategy) : '' },
  });
  const openTasks = useOpenTaskCount(review.id);
  const choices = useCommitChoices(review.id);
  const [label] = useState(labelOf(review, move));
  const comment = useFormText(`reviews/${review.id}`, move);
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
        body: {
          transition: move,
          version,
          ...(commits
            ? { text, ...choices.input, strategy }
            : { text: comment.text, attachments: comment.attachments }),
        },
      });
    } catch (error) {
      const { fields, message } = asFailure(error);
      if (!commits || 'text' in fields) throw error;
      setCommitError(message);
      return;
    }
    closeComposer(comment.slot);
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
        {!commits && (
          <FormComposer
            slot={comment.slot}
            label={t('review.moveComment')}
            error={form.errors.text}
          />
        )}
        {commits && takesMessage(strategy) && (
          <CommitMessageField data-autofocus {...form.getInputProps('text')} />
        )}
        {commits && <CommitChoices {...choices} />}
      </Form>
    </Dialog>
  );
}
