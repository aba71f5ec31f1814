import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../api/call.ts';
import { reportSuccess } from '../../api/notices.ts';
import { Form } from '../../ui/Form.tsx';
import { PrincipalPicker } from '../../ui/people/PrincipalPicker.tsx';

export function HandoverForm({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const form = useForm({ initialValues: { to: [] as string[] } });

  async function handOver({ to: [to = ''] }: typeof form.values): Promise<void> {
    const counts = await call('POST /users/:id/handover', { params: { id }, body: { to } });
    reportSuccess(t('handover.done', { to, ...counts }));
    onClose();
  }

  return (
    <Form form={form} action={t('handover.action')} onSubmit={handOver} onCancel={onClose}>
      <Text size="sm">{t('handover.about', { id })}</Text>
      <PrincipalPicker
        label={t('handover.to')}
        kind="users"
        max={1}
        required
        exclude={[id]}
        {...form.getInputProps('to')}
      />
    </Form>
  );
}
