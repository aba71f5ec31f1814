import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { call } from '../../../api/call.ts';
import { logIn } from '../../../api/login.ts';
import { Form } from '../../../ui/Form.tsx';
import { StandalonePage } from '../../../ui/Page.tsx';
import { AccountFields, BLANK_ACCOUNT } from '../users/AccountFields.tsx';
import { IfLinkWorks } from './IfLinkWorks.tsx';

function JoinForm({ token, claimed }: { token: string; claimed: string | null }): ReactNode {
  const form = useForm({ initialValues: { ...BLANK_ACCOUNT, User: claimed ?? '' } });
  const navigate = useNavigate();

  async function join(account: typeof BLANK_ACCOUNT): Promise<void> {
    const { user } = await call('POST /invitations/accept', { body: { ...account, token } });
    await logIn({ username: user, password: account.Password });
    await navigate('/', { replace: true });
  }

  return (
    <Form form={form} action={t('invitations.join')} onSubmit={join}>
      <AccountFields form={form} hasAddress hasName={claimed !== null} />
    </Form>
  );
}

/** Where an invitation leads. */
export function JoinPage(): ReactNode {
  const { token = '' } = useParams();
  return (
    <StandalonePage title={t('invitations.join')}>
      <IfLinkWorks name="GET /invitations/open/:token" token={token}>
        {({ account }) => <JoinForm token={token} claimed={account} />}
      </IfLinkWorks>
    </StandalonePage>
  );
}
