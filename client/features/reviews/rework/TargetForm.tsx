import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Form } from '../../../ui/Form.tsx';
import { Picker, useBranches } from '../../repositories/depots/Pickers.tsx';

/** Chooses another branch for a review to be committed to. */
export function TargetForm({
  review,
  onClose,
}: {
  review: ReviewView;
  onClose(): void;
}): ReactNode {
  const navigate = useNavigate();
  const others = useBranches(review.depot).filter((name) => name !== review.branch);
  const form = useForm({ initialValues: { branch: '' } });

  async function retarget(body: typeof form.values): Promise<void> {
    const reply = await call('PUT /reviews/:id/branch', { params: { id: review.id }, body });
    applyReviews(reply);
    onClose();
    await navigate(`/reviews/${review.id}/v${reply.reviews[0]?.versions.length}`);
  }

  return (
    <Form form={form} action={t('target.change')} onSubmit={retarget} onCancel={onClose}>
      <Text size="sm">
        {t('target.about')} {review.stack && t('target.aboutStack')}
      </Text>
      <Picker
        label={t('target.branch')}
        required
        size="sm"
        className={undefined}
        data={others}
        {...form.getInputProps('branch')}
      />
    </Form>
  );
}
