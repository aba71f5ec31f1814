import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Form } from '../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';

export interface FormProps {
  review: ReviewView;
  onClose(): void;
}

export function AuthorForm({ review, onClose }: FormProps): ReactNode {
  const form = useForm({ initialValues: { author: [review.author] } });

  async function save({ author: [author = ''] }: typeof form.values): Promise<void> {
    applyReviews(
      await call('PUT /reviews/:id/author', { params: { id: review.id }, body: { author } }),
    );
    onClose();
  }

  return (
    <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
      <PrincipalPicker
        label={t('reviews.columns.author')}
        description={t('manage.aboutAuthor')}
        kind="users"
        max={1}
        required
        {...form.getInputProps('author')}
      />
    </Form>
  );
}
