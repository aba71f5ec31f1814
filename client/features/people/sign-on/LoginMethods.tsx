import { Stack } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Unloaded } from '../../../ui/States.tsx';
import { Identities, providersFor } from './Identities.tsx';
import { LoginMethod } from './parts.tsx';
import { SecondFactor } from './SecondFactor.tsx';
import { useSignOn } from './use-sign-on.ts';

/** For an administrator who helps someone back into their account. */
export function LoginMethods({ id }: { id: string }): ReactNode {
  const loaded = useSignOn(id);
  const account = loaded.data;
  if (!account) return <Unloaded of={loaded} />;
  return (
    <Stack gap="md">
      <LoginMethod
        name={t('fields.password')}
        state={t(account.hasPassword ? 'signOn.hasPassword' : 'signOn.hasNoPassword')}
      />
      {account.hasPassword && <SecondFactor account={account} />}
      {providersFor(account).length > 0 && <Identities account={account} />}
    </Stack>
  );
}
