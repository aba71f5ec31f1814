import { PasswordInput, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { SignIn } from '../../../../models/rules/repositories/depots.ts';

interface Props<Values> {
  form: UseFormReturnType<Values>;
  /** The server has a password, which a blank field keeps. */
  isStored?: boolean;
}

/** The account with which Waggle fetches from an upstream and pushes to it. */
export function SignInFields<Values extends SignIn>({ form, isStored }: Props<Values>): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <TextInput
        label={t('mirrors.username')}
        autoCapitalize="none"
        autoComplete="off"
        {...form.getInputProps('username')}
      />
      <PasswordInput
        label={t('mirrors.password')}
        placeholder={isStored ? t('mirrors.passwordKept') : undefined}
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
    </SimpleGrid>
  );
}
