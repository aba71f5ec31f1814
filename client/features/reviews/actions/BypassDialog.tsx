import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { refreshReview } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { CommitMessageField } from './CommitMessageField.tsx';

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
}

export function BypassDialog({ review, version, onClose }: Props & { onClose(): void }): ReactNode {
  const { id, branch, description } = review;
  const form = useForm({ initialValues: { bypass: '', text: description } });

  async function commit(values: typeof form.values): Promise<void> {
    const body = { transition: 'approved:commit', version, ...values } as const;
    await call('POST /reviews/:id/transitions', { params: { id }, body });
    await refreshReview(id);
    onClose();
  }

  return (
    <Dialog title={t('branchRules.bypass.title', { branch })} wide onClose={onClose}>
      <Form
        form={form}
        action={t('branchRules.bypass.action')}
        onSubmit={commit}
        onCancel={onClose}
      >
        <TextInput
          label={t('branchRules.bypass.reason')}
          description={t('branchRules.bypass.aboutReason')}
          required
          data-autofocus
          {...form.getInputProps('bypass')}
        />
        <CommitMessageField {...form.getInputProps('text')} />
      </Form>
    </Dialog>
  );
}
