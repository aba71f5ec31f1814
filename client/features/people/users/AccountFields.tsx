import { PasswordInput, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export const BLANK_ACCOUNT = { User: '', FullName: '', Email: '', Password: '' };

/** The fields of a new account. */
export function AccountFields({
  form,
  hasAddress = false,
  hasName = false,
}: {
  form: UseFormReturnType<typeof BLANK_ACCOUNT>;
  /** An invitation has already settled the mail address. */
  hasAddress?: boolean;
  /** It is for an imported account. */
  hasName?: boolean;
}): ReactNode {
  return (
    <>
      <TextInput
        label={t('fields.userName')}
        autoCapitalize="none"
        autoComplete="off"
        required
        readOnly={hasName}
        data-autofocus
        {...form.getInputProps('User')}
      />
      <TextInput
        label={t('fields.fullName')}
        autoComplete="off"
        {...form.getInputProps('FullName')}
      />
      {!hasAddress && (
        <TextInput
          label={t('fields.email')}
          description={t('fields.aboutEmail')}
          inputMode="email"
          autoComplete="off"
          required
          {...form.getInputProps('Email')}
        />
      )}
      <PasswordInput
        label={t('fields.password')}
        description={t('fields.aboutPassword')}
        autoComplete="new-password"
        required
        {...form.getInputProps('Password')}
      />
    </>
  );
}
