import { Anchor, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useCall } from '../../api/use-call.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import logo from '../../ui/logo.svg';
import { PageTitle } from '../../ui/Page.tsx';
import { Unloaded } from '../../ui/States.tsx';

interface Props {
  onClose(): void;
  /** For when a link in it is followed. */
  onLeave?(): void;
}

export function AboutDialog({ onClose, onLeave }: Props): ReactNode {
  const loaded = useCall('GET /about', {});
  return (
    <Dialog title={t('about.title')} onClose={onClose}>
      {loaded.data ? (
        <Stack gap={4} align="center" py="md">
          <img src={logo} alt="" width={56} height={56} />
          <Text fw={600} mt="xs">
            {t('about.version', loaded.data.about)}
          </Text>
          <Text size="sm">{t('about.purpose')}</Text>
          <Text size="sm" c="dimmed">
            {t('about.license', loaded.data.about)}
          </Text>
          <Anchor component={Link} to="/help" size="sm" mt="xs" onClick={onLeave}>
            {t('about.manual')}
          </Anchor>
        </Stack>
      ) : (
        <Unloaded of={loaded} />
      )}
    </Dialog>
  );
}

export function AboutRoute(): ReactNode {
  const navigate = useNavigate();
  return (
    <>
      <PageTitle title={t('about.title')} />
      <AboutDialog onClose={() => navigate('/', { replace: true })} />
    </>
  );
}
