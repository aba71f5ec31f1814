import { NativeSelect, PasswordInput, Textarea } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { HostKind } from '../../../../models/contracts/repositories/depots.ts';

export const BLANK_HOST = { token: '', accounts: '' };

const KINDS: HostKind[] = ['github', 'gitea'];

/** Each line is `name there = name here`. */
export function parseAccounts(typed: string): Record<string, string> {
  const lines = typed.split(/[\n,]/).filter((line) => line.trim() !== '');
  return Object.fromEntries(
    lines.map((line) => {
      const [login = '', user = login] = line.trim().split(/[\s=]+/);
      return [login, user];
    }),
  );
}

export function HostKindField<Values>({ form }: { form: UseFormReturnType<Values> }): ReactNode {
  const kinds = KINDS.map((value) => ({ value, label: t(`hostImports.kinds.${value}`) }));
  return (
    <NativeSelect
      label={t('hostImports.kind')}
      description={t('hostImports.aboutKind')}
      data={[{ value: '', label: t('hostImports.kinds.none') }, ...kinds]}
      {...form.getInputProps('kind')}
    />
  );
}

/** What an import of pull requests asks for, the first time and when it catches up. */
export function HostFields<Values>({ form }: { form: UseFormReturnType<Values> }): ReactNode {
  return (
    <>
      <PasswordInput
        label={t('hostImports.token')}
        description={t('hostImports.aboutToken')}
        autoComplete="new-password"
        {...form.getInputProps('token')}
      />
      <Textarea
        label={t('hostImports.accounts')}
        description={t('hostImports.aboutAccounts')}
        autoCapitalize="none"
        rows={2}
        {...form.getInputProps('accounts')}
      />
    </>
  );
}
