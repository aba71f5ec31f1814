import { Anchor, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { applyReviews, refreshReview } from '../../../sync/review-view.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';

interface Props {
  review: number;
  objector: string;
}

function DismissDialog({ review, objector, onClose }: Props & { onClose(): void }): ReactNode {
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

/** The actions with which the viewer can resolve an objection. */
export function ObjectionActions(props: Props): ReactNode {
  const user = useUser();
  const [isDismissing, setDismissing] = useState(false);
  const { review: id } = props;
  const withdraw = (): Promise<unknown> =>
    call('POST /reviews/:id/vote', { params: { id }, body: { vote: 'clear' } }).then(
      () => refreshReview(id),
      reportFailure,
    );
  const isOwn = user?.id === props.objector;
  if (!isOwn && !user?.isAdmin) return <small>{t('objections.waysOut')}</small>;
  return (
    <>
      {' '}
      <Anchor component="button" inherit onClick={isOwn ? withdraw : () => setDismissing(true)}>
        {t(isOwn ? 'objections.withdraw' : 'objections.dismiss')}
      </Anchor>
      {isDismissing && <DismissDialog {...props} onClose={() => setDismissing(false)} />}
    </>
  );
}
