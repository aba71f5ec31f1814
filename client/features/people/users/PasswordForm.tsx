import { PasswordInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { Form } from '../../../ui/Form.tsx';

/** Changes one's own password or, for an administrator, resets someone else's. */
export function PasswordForm({ id, onClose }: { id: string; onClose?(): void }): ReactNode {
  const isOwn = useUser()?.id === id;
  const form = useForm({ initialValues: { currentPassword: '', password: '' } });

  async function change(body: typeof form.values): Promise<void> {
    await call('PUT /users/:id/password', { params: { id }, body });
    form.reset();
    reportSuccess(t('account.passwordChanged'));
    onClose?.();
  }

  return (
    <Form
      form={form}
      action={t('account.changePassword')}
      onSubmit={change}
      onCancel={onClose}
      secondary={!onClose}
    >
      {isOwn && (
        <PasswordInput
          label={t('fields.currentPassword')}
          autoComplete="current-password"
          required
          {...form.getInputProps('currentPassword')}
        />
      )}
      <PasswordInput
        label={t('fields.newPassword')}
        description={t('fields.aboutPassword')}
        autoComplete="new-password"
        required
        data-autofocus
        {...form.getInputProps('password')}
      />
    </Form>
  );
}
