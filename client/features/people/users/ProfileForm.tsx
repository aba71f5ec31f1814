import { NativeSelect, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Role, UserView } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { checkSession } from '../../../api/login.ts';
import { rememberUser } from '../../../api/people.ts';
import { Form } from '../../../ui/Form.tsx';

const ROLES: Role[] = ['user', 'admin', 'super'];

export function RoleSelect(props: { value?: Role; onChange(role: Role): void }): ReactNode {
  return (
    <NativeSelect
      label={t('fields.role')}
      description={t('fields.aboutRole')}
      data={ROLES.map((value) => ({ value, label: t(`roles.${value}`) }))}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value as Role)}
    />
  );
}

interface Props {
  user: UserView;
  withRole?: boolean;
  onSaved(): void;
  onCancel?(): void;
}

export function ProfileForm({ user, withRole, onSaved, onCancel }: Props): ReactNode {
  const form = useForm({
    initialValues: { fullName: user.fullName, emails: user.emails, role: user.role },
  });

  async function save({ fullName, emails, role }: typeof form.values): Promise<void> {
    // An account from an identity provider may have come without an address.
    const profile =
      form.isDirty('emails') || emails.length > 0 ? { fullName, emails } : { fullName };
    const body = withRole ? { ...profile, role } : profile;
    const { users } = await call('PATCH /users/:id', { params: { id: user.id }, body });
    users.forEach(rememberUser);
    // It may be one's own name or role that changed.
    await checkSession();
    onSaved();
  }

  return (
    <Form
      form={form}
      action={t('common.save')}
      onSubmit={save}
      onCancel={onCancel}
      secondary={!onCancel}
    >
      <TextInput label={t('fields.fullName')} required {...form.getInputProps('fullName')} />
      <TagsInput
        label={t('fields.emails')}
        description={t('fields.aboutEmails')}
        splitChars={[',', ' ', ';']}
        {...form.getInputProps('emails')}
      />
      {withRole && <RoleSelect {...form.getInputProps('role')} />}
    </Form>
  );
}
