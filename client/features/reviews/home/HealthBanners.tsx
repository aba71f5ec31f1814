import { Anchor, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { Link } from 'react-router';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';

function Banner({ about }: { about: 'workers' | 'triggers' }): ReactNode {
  const help = <Anchor component={Link} to={`/help/${about}`} inherit underline="always" />;
  return (
    <Problem>
      <Trans i18nKey={`health.${about}`} components={{ help }} />
    </Problem>
  );
}

/** Tells everyone who is logged in why their pushes fail, or their tests and mail do not come. */
export function HealthBanners(): ReactNode {
  const status = useRoom('health').data?.status;
  if (!status || (status.workers > 0 && status.pingError === null)) return null;
  return (
    <Stack gap="xs" mb="md">
      {status.workers === 0 && <Banner about="workers" />}
      {status.pingError !== null && <Banner about="triggers" />}
    </Stack>
  );
}
