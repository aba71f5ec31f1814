import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useCall } from '../../../api/use-call.ts';
import { Form } from '../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { HandoverPlan } from './HandoverPlan.tsx';

export function HandoverForm({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const form = useForm({ initialValues: { to: [] as string[] } });

  const [to] = form.values.to;
  const preview = useCall('GET /users/:id/handover', to ? { params: { id }, query: { to } } : null);

  async function handOver(): Promise<void> {
    if (!to) return;
    const { stays, ...counts } = await call('POST /users/:id/handover', {
      params: { id },
      body: { to },
    });
    reportSuccess(
      t(stays ? 'handover.partlyDone' : 'handover.done', {
        to,
        ...counts,
        left: stays?.length ?? 0,
      }),
    );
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
      {to &&
        (preview.data ? (
          <HandoverPlan preview={preview.data} to={to} />
        ) : (
          <Unloaded of={preview} />
        ))}
      {/* Keeps the button disabled until the plan has been shown. */}
      {!preview.data && <input required hidden />}
    </Form>
  );
}
