import { Group, PasswordInput, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ComponentProps, ReactNode } from 'react';
import type { Confirmation, SignOnView } from '../../../../models/contracts/people/sign-on.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';

/** The account that a part shows: one's own, or one that an administrator looks after. */
export interface Account extends SignOnView {
  id: string;
  isOwn: boolean;
  reload(): void;
}

export function asksForPassword({ isOwn, hasPassword }: Account): boolean {
  return isOwn && hasPassword;
}

export function CurrentPassword(props: ComponentProps<typeof PasswordInput>): ReactNode {
  return (
    <PasswordInput
      label={t('fields.currentPassword')}
      autoComplete="current-password"
      required
      data-autofocus
      {...props}
    />
  );
}

interface StepProps {
  account: Account;
  title: string;
  action: string;
  about: string;
  onConfirm(body: Confirmation): Promise<unknown>;
  onClose(): void;
}

/** Says what a change does, and takes the password that it needs. */
export function ConfirmStep({
  account,
  title,
  action,
  about,
  onConfirm,
  onClose,
}: StepProps): ReactNode {
  const form = useForm({ initialValues: { currentPassword: '' } });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form form={form} action={action} onSubmit={onConfirm} onCancel={onClose}>
        <Text>{about}</Text>
        {asksForPassword(account) && <CurrentPassword {...form.getInputProps('currentPassword')} />}
      </Form>
    </Dialog>
  );
}

interface RowProps {
  name: string;
  state: string;
  children?: ReactNode;
}

/** One login method, with its status and its buttons. */
export function LoginMethod({ name, state, children }: RowProps): ReactNode {
  return (
    <Group role="group" aria-label={name} justify="space-between" gap="xs">
      <div>
        <Text fw={500}>{name}</Text>
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          {state}
        </Text>
      </div>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}
