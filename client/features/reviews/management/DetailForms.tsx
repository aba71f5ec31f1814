import { Checkbox, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Form } from '../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { SaveConflict } from '../../../ui/SaveConflict.tsx';

export interface FormProps {
  review: ReviewView;
  onClose(): void;
}

export function DescriptionForm({ review, onClose }: FormProps): ReactNode {
  const { id, description } = review;
  const form = useForm({ initialValues: { description, updateOriginalChangelist: false } });
  const [previous, setPrevious] = useState(description);
  const isOwnShelf = useUser()?.id === headVersion(review).user && review.pending;

  async function save(values: typeof form.values): Promise<void> {
    applyReviews(
      await call('PUT /reviews/:id/description', { params: { id }, body: { ...values, previous } }),
    );
    onClose();
  }

  function takeTheirs(): void {
    form.setFieldValue('description', description);
    setPrevious(description);
  }

  return (
    <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose}>
      <Textarea
        label={t('projects.description')}
        description={t('manage.aboutDescription')}
        required
        autosize
        minRows={5}
        maxRows={20}
        data-autofocus
        {...form.getInputProps('description')}
      />
      {isOwnShelf && (
        <Checkbox
          label={t('manage.updateOriginal')}
          {...form.getInputProps('updateOriginalChangelist', { type: 'checkbox' })}
        />
      )}
      {description !== previous && description !== form.values.description.trim() && (
        <SaveConflict onTakeTheirs={takeTheirs} onKeepMine={() => setPrevious(description)} />
      )}
    </Form>
  );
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
