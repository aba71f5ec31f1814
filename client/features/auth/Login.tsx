import { Anchor, Box, PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { useSnapshot } from 'valtio';
import { logIn } from '../../api/login.ts';
import { session, useUser } from '../../api/session.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { Page, SoloPage } from '../../ui/Page.tsx';
import { Problem } from '../../ui/States.tsx';

function LoginForm({ onCancel }: { onCancel?(): void }): ReactNode {
  const { prompt } = useSnapshot(session);
  const form = useForm({ initialValues: { username: '', password: '' } });
  return (
    <Form form={form} action={t('auth.logIn')} onSubmit={logIn} onCancel={onCancel}>
      {prompt === 'expired' && <Problem>{t('errors.sessionExpired')}</Problem>}
      <TextInput
        label={t('fields.userName')}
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
      <Anchor component={Link} to="/reset-password" size="sm" w="fit-content" onClick={onCancel}>
        {t('reset.forgot')}
      </Anchor>
    </Form>
  );
}

function closePrompt(): void {
  session.prompt = null;
}

/** Over the page, so that whatever was being read or typed is still there afterwards. */
export function LoginDialog(): ReactNode {
  if (useSnapshot(session).prompt === null) return null;
  return (
    <Dialog title={t('auth.logIn')} onClose={closePrompt}>
      <LoginForm onCancel={closePrompt} />
    </Dialog>
  );
}

/** In place of every page, where visitors may not look. */
export function LoginPage(): ReactNode {
  return (
    <SoloPage title={t('auth.title')}>
      <LoginForm />
    </SoloPage>
  );
}

export function LoginRoute(): ReactNode {
  if (useUser()) return <Navigate to="/" replace />;
  return (
    <Page title={t('auth.title')}>
      <Box maw={400}>
        <LoginForm />
      </Box>
    </Page>
  );
}
