import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { Form } from '../../../ui/Form.tsx';

export function TestMailForm(): ReactNode {
  const form = useForm({ initialValues: { to: useUser()?.Email ?? '' } });

  async function send(body: { to: string }): Promise<void> {
    const { problem } = await call('POST /settings/testmail', { body });
    form.setErrors({ to: problem });
    if (!problem) reportSuccess(t('mail.sent', body));
  }

  return (
    <Form form={form} action={t('mail.send')} onSubmit={send} secondary>
      <TextInput type="email" label={t('mail.to')} required {...form.getInputProps('to')} />
    </Form>
  );
}
