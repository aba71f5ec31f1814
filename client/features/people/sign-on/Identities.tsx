import { Button, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Provider } from '../../../../models/contracts/people/users.ts';
import { call } from '../../../api/call.ts';
import { checkSession } from '../../../api/login.ts';
import { pageData } from '../../../api/stores.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { redirectToProvider } from './oidc-redirect.ts';
import {
  type Account,
  asksForPassword,
  ConfirmStep,
  CurrentPassword,
  LoginMethod,
} from './parts.tsx';

const PROVIDERS: Provider[] = ['oidc', 'ldap'];

/** The configured providers, plus any other that the account is still linked to. */
export function providersFor({ identities }: Account): Provider[] {
  return PROVIDERS.filter(
    (provider) =>
      pageData().config.providers[provider] || identities.some((one) => one.provider === provider),
  );
}

interface DialogProps {
  account: Account;
  name: string;
  onClose(): void;
}

function LinkOidc({ name, ...shared }: DialogProps): ReactNode {
  return (
    <ConfirmStep
      {...shared}
      title={t('identities.linkTitle', { name })}
      about={t('identities.aboutLink')}
      action={t('common.continue')}
      onConfirm={(body) => call('POST /identities/oidc', { body }).then(redirectToProvider)}
    />
  );
}

function LinkLdap({ account, name, onClose }: DialogProps): ReactNode {
  const form = useForm({ initialValues: { currentPassword: '', username: '', password: '' } });

  async function link(body: typeof form.values): Promise<void> {
    await call('POST /identities/ldap', { body });
    // Linking an LDAP account may have changed the user's groups or role.
    await checkSession();
    onClose();
  }

  return (
    <Dialog title={t('identities.linkTitle', { name })} onClose={onClose}>
      <Form form={form} action={t('identities.link')} onSubmit={link} onCancel={onClose}>
        <Text>{t('identities.aboutLink')}</Text>
        {asksForPassword(account) && <CurrentPassword {...form.getInputProps('currentPassword')} />}
        <TextInput
          label={t('identities.username', { name })}
          autoComplete="off"
          autoCapitalize="none"
          required
          {...form.getInputProps('username')}
        />
        <PasswordInput
          label={t('identities.password', { name })}
          autoComplete="off"
          required
          {...form.getInputProps('password')}
        />
      </Form>
    </Dialog>
  );
}

function Unlink({ provider, name, ...shared }: DialogProps & { provider: Provider }): ReactNode {
  const params = { id: shared.account.id, provider };
  return (
    <ConfirmStep
      {...shared}
      title={t('identities.unlinkTitle', { name })}
      about={t('identities.aboutUnlink')}
      action={t('identities.unlink')}
      onConfirm={(body) =>
        call('DELETE /users/:id/identities/:provider', { params, body }).then(shared.onClose)
      }
    />
  );
}

function IdentityRow({ account, provider }: { account: Account; provider: Provider }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const name = pageData().config.providers[provider] ?? t(`signOn.protocols.${provider}`);
  const identity = account.identities.find((one) => one.provider === provider);
  const isOnlyWayIn = !account.hasPassword && account.identities.length === 1;
  const canChange = identity ? !isOnlyWayIn : account.isOwn;

  function onClose(): void {
    setOpen(false);
    account.reload();
  }

  const dialog = { account, name, onClose };
  const LinkDialog = provider === 'oidc' ? LinkOidc : LinkLdap;
  const state = identity
    ? t('identities.linkedAs', { name: identity.name })
    : t('identities.notLinked');
  return (
    <>
      <LoginMethod name={name} state={state}>
        {canChange && (
          <Button variant="default" onClick={() => setOpen(true)}>
            {t(identity ? 'identities.unlink' : 'identities.link')}
          </Button>
        )}
      </LoginMethod>
      {isOpen &&
        (identity ? <Unlink {...dialog} provider={provider} /> : <LinkDialog {...dialog} />)}
    </>
  );
}

export function Identities({ account }: { account: Account }): ReactNode {
  return (
    <Stack gap="md">
      {providersFor(account).map((provider) => (
        <IdentityRow key={provider} account={account} provider={provider} />
      ))}
    </Stack>
  );
}
