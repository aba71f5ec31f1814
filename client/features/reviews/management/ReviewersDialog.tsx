import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Requirement, Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { applyReviews, dataIn } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { ReviewersField } from '../../../ui/people/ReviewersField.tsx';

function reviewersOf(review: ReviewView): Reviewer[] {
  const ids = review.participants.filter((id) => id !== review.author);
  return ids.map((id) => ({ id, required: dataIn(review, id).required ?? false }));
}

function minimumsOf(review: ReviewView): Map<string, Requirement> {
  return new Map(
    review.participants.flatMap((id): [string, Requirement][] => {
      const minimum = dataIn(review, id).minimumRequired;
      return minimum === undefined ? [] : [[id, minimum === '0' ? false : minimum]];
    }),
  );
}

export function ReviewersDialog({
  review,
  onClose,
}: {
  review: ReviewView;
  onClose(): void;
}): ReactNode {
  const [seen] = useState(() => reviewersOf(review));
  const form = useForm({ initialValues: { participants: seen } });

  async function save({ participants }: typeof form.values): Promise<void> {
    // Only what was touched is sent, so that whatever others did meanwhile stays.
    const isUntouched = (one: Reviewer): boolean =>
      seen.some(({ id, required }) => id === one.id && required === one.required);
    const untouched = participants.filter(isUntouched).map(({ id }) => id);
    const body = {
      participants: participants.filter((one) => !isUntouched(one)),
      previous: seen.map(({ id }) => id).filter((id) => !untouched.includes(id)),
    };
    applyReviews(await call('PUT /reviews/:id/participants', { params: { id: review.id }, body }));
    onClose();
  }

  return (
    <Dialog title={t('manage.editReviewers')} wide onClose={onClose}>
      <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
        <ReviewersField
          label={t('manage.addReviewers')}
          exclude={[review.author]}
          minimums={minimumsOf(review)}
          {...form.getInputProps('participants')}
        />
      </Form>
    </Dialog>
  );
}
