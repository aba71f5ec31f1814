import { Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';

interface Props {
  review: number;
  objector: string;
}

export function DismissDialog({
  review,
  objector,
  onClose,
}: Props & { onClose(): void }): ReactNode {
  const form = useForm({ initialValues: { reason: '' } });

  async function dismiss({ reason }: typeof form.values): Promise<void> {
    const input = { params: { id: review }, body: { user: objector, reason } };
    applyReviews(await call('POST /reviews/:id/dismiss', input));
    onClose();
  }

  return (
    <Dialog title={t('objections.dismissTitle')} onClose={onClose}>
      <Form form={form} action={t('objections.dismiss')} onSubmit={dismiss} onCancel={onClose}>
        <Textarea
          label={t('objections.reason')}
          description={t('objections.aboutReason')}
          required
          autosize
          minRows={2}
          data-autofocus
          {...form.getInputProps('reason')}
        />
      </Form>
    </Dialog>
  );
}
