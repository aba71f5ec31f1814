import { Anchor, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Link, Navigate } from 'react-router';
import { useSnapshot } from 'valtio';
import { logIn, needsCode } from '../../../api/login.ts';
import { session, useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { StandalonePage, TaskPage } from '../../../ui/Page.tsx';
import { Problem } from '../../../ui/States.tsx';
import { OidcButton } from './OidcButton.tsx';

function LoginForm({ onCancel }: { onCancel?(): void }): ReactNode {
  const { prompt } = useSnapshot(session());
  const { oidc, ldap } = pageData().config.providers;
  const form = useForm({ initialValues: { username: '', password: '', code: '' } });
  const [codeIsFor, setCodeIsFor] = useState<string | null>(null);
  const asksForCode = codeIsFor === form.values.username;

  async function submit(values: typeof form.values): Promise<void> {
    try {
      await logIn(values);
    } catch (error) {
      if (asksForCode || !needsCode(error)) throw error;
      setCodeIsFor(values.username);
    }
  }

  return (
    <Stack gap="md">
      {prompt === 'expired' && <Problem>{t('errors.sessionExpired')}</Problem>}
      {oidc && <OidcButton name={oidc} />}
      <Form
        form={form}
        action={t('auth.logIn')}
        onSubmit={submit}
        onCancel={onCancel}
        secondary={oidc !== null}
      >
        <TextInput
          label={t('fields.userName')}
          description={ldap && t('signOn.aboutDirectory', { name: ldap })}
          autoComplete="username"
          autoCapitalize="none"
          required
          autoFocus
          data-autofocus
          {...form.getInputProps('username')}
        />
        <PasswordInput
          label={t('fields.password')}
          autoComplete="current-password"
          required
          {...form.getInputProps('password')}
        />
        {asksForCode ? (
          <TextInput
            label={t('signOn.code')}
            description={t('signOn.aboutCode')}
            autoComplete="one-time-code"
            autoCapitalize="none"
            required
            autoFocus
            {...form.getInputProps('code')}
          />
        ) : (
          <Anchor
            component={Link}
            to="/reset-password"
            size="sm"
            w="fit-content"
            onClick={onCancel}
          >
            {t('reset.forgot')}
          </Anchor>
        )}
      </Form>
    </Stack>
  );
}

function closePrompt(): void {
  session().prompt = null;
}

/** Over the page, so that whatever was being read or typed is still there afterwards. */
export function LoginDialog(): ReactNode {
  return (
    <Dialog title={t('auth.logIn')} onClose={closePrompt}>
      <LoginForm onCancel={closePrompt} />
    </Dialog>
  );
}

/** In place of every page, where visitors may not look. */
export function LoginPage(): ReactNode {
  return (
    <StandalonePage title={t('auth.title')}>
      <LoginForm />
    </StandalonePage>
  );
}

export function LoginRoute(): ReactNode {
  if (useUser()) return <Navigate to="/" replace />;
  return (
    <TaskPage title={t('auth.title')}>
      <LoginForm />
    </TaskPage>
  );
}
