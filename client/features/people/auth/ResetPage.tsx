import { PasswordInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call } from '../../../api/call.ts';
import { logIn, needsCode } from '../../../api/login.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { Form } from '../../../ui/Form.tsx';
import { StandalonePage } from '../../../ui/Page.tsx';
import { IfLinkWorks } from './IfLinkWorks.tsx';

function AskForLink(): ReactNode {
  const form = useForm({ initialValues: { user: '' } });
  const [isSent, setSent] = useState(false);
  if (isSent) return <Text role="status">{t('reset.sent')}</Text>;
  return (
    <Form
      form={form}
      action={t('reset.send')}
      onSubmit={(body) => call('POST /password-resets', { body }).then(() => setSent(true))}
    >
      <TextInput
        label={t('reset.user')}
        autoComplete="username"
        autoCapitalize="none"
        required
        autoFocus
        {...form.getInputProps('user')}
      />
    </Form>
  );
}

function SetPassword({ token }: { token: string }): ReactNode {
  const form = useForm({ initialValues: { password: '' } });
  const navigate = useNavigate();

  async function finish({ password }: typeof form.values): Promise<void> {
    const { user } = await call('POST /password-resets/finish', { body: { token, password } });
    await logIn({ username: user, password }).catch((error: unknown) => {
      if (!needsCode(error)) throw error;
      reportSuccess(t('signOn.passwordSet'));
    });
    // The login page redirects anyone who is already logged in.
    await navigate('/login', { replace: true });
  }

  return (
    <Form form={form} action={t('reset.finish')} onSubmit={finish}>
      <PasswordInput
        label={t('reset.password')}
        description={t('fields.aboutPassword')}
        autoComplete="new-password"
        required
        autoFocus
        {...form.getInputProps('password')}
      />
    </Form>
  );
}

export function ResetPage(): ReactNode {
  const { token } = useParams();
  return (
    <StandalonePage title={t('reset.title')}>
      {token ? (
        <IfLinkWorks name="GET /password-resets/:token" token={token}>
          {() => <SetPassword token={token} />}
        </IfLinkWorks>
      ) : (
        <AskForLink />
      )}
    </StandalonePage>
  );
}
