import { PasswordInput, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { isSshAddress, type SignIn } from '../../../../models/rules/repositories/depots.ts';
import { DeployKey } from './DeployKey.tsx';

interface Props<Values> {
  form: UseFormReturnType<Values>;
  url: string;
  depot: string;
  /** The server has a password, which a blank field keeps. */
  isStored?: boolean;
}

/** The account with which Waggle fetches from an upstream and pushes to it. */
export function SignInFields<Values extends SignIn>({
  form,
  url,
  depot,
  isStored,
}: Props<Values>): ReactNode {
  if (isSshAddress(url.trim())) return <DeployKey key={depot} depot={depot} />;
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
