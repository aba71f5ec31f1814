import { Anchor, Button, Radio, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { served } from '../../../api/base-path.ts';
import { call } from '../../../api/call.ts';
import { setSessionInAllTabs } from '../../../api/login.ts';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Form } from '../../../ui/Form.tsx';
import { StandalonePage } from '../../../ui/Page.tsx';
import { LoadingState } from '../../../ui/States.tsx';
import { ImportStatus } from '../../repositories/depots/ImportStatus.tsx';
import { NewDepotForm } from '../../repositories/depots/NewDepotForm.tsx';
import { AccountFields, BLANK_ACCOUNT } from '../users/AccountFields.tsx';

function AdministratorStep({ token }: { token: string }): ReactNode {
  const form = useForm({ initialValues: BLANK_ACCOUNT });
  const [visitors, setVisitors] = useState('logIn');

  async function setUp(account: typeof BLANK_ACCOUNT): Promise<void> {
    const body = { ...account, token, requireLogin: visitors === 'logIn' };
    setSessionInAllTabs(await call('POST /setup', { body }));
  }

  return (
    <StandalonePage title={t('setup.welcome')}>
      <Text c="dimmed">{t('setup.aboutAdministrator')}</Text>
      <Form form={form} action={t('setup.createAdministrator')} onSubmit={setUp}>
        <AccountFields form={form} />
        <Radio.Group label={t('setup.visitors')} value={visitors} onChange={setVisitors}>
          <Stack gap="xs" mt="xs">
            <Radio
              value="logIn"
              label={t('setup.mustLogIn')}
              description={t('setup.aboutMustLogIn')}
            />
            <Radio value="look" label={t('setup.mayLook')} description={t('setup.aboutMayLook')} />
          </Stack>
        </Radio.Group>
      </Form>
    </StandalonePage>
  );
}

/** Its links load the page again, since set-up has changed the settings that came with it. */
function RepositoryStep(): ReactNode {
  const depots = useRoom('depots').data?.depots;
  const depot = depots?.[0];
  return (
    <StandalonePage title={t('setup.repository')}>
      <Text c="dimmed">{t('setup.aboutRepository')}</Text>
      {!depots && <LoadingState />}
      {depots?.length === 0 && <NewDepotForm />}
      {depot && <ImportStatus depot={depot} />}
      {depot?.status === 'ready' ? (
        <>
          <Text role="status">{t('setup.ready', { name: depot.name })}</Text>
          <Button component="a" href={served('/')}>
            {t('setup.finish')}
          </Button>
        </>
      ) : (
        <Anchor href={served('/')} size="sm">
          {t(depot?.status === 'importing' ? 'setup.goOn' : 'setup.skip')}
        </Anchor>
      )}
    </StandalonePage>
  );
}

export function SetupPage(): ReactNode {
  const token = useSearchParams()[0].get('token');
  const user = useUser();
  if (user?.isAdmin) return <RepositoryStep />;
  if (!pageData().config.needsSetup) return <Navigate to="/" replace />;
  if (token) return <AdministratorStep token={token} />;
  return (
    <StandalonePage title={t('setup.welcome')}>
      <Text c="dimmed">{t('setup.needsLink')}</Text>
    </StandalonePage>
  );
}
