import { Anchor, Stack } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { Link } from 'react-router';
import type { Shortage } from '../../../../models/contracts/admin/queue.ts';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';
import { sizeLabel } from '../../repositories/files/sizes.ts';

function Banner({ about }: { about: 'workers' | 'triggers' }): ReactNode {
  const help = <Anchor component={Link} to={`/help/${about}`} inherit underline="always" />;
  return (
    <Problem>
      <Trans i18nKey={`health.${about}`} components={{ help }} />
    </Problem>
  );
}

function DiskBanner({ disk, isFull, below }: Shortage): ReactNode {
  const help = <Anchor component={Link} to="/help/disk-space" inherit underline="always" />;
  const values = { disk: t(`health.disks.${disk}`), size: sizeLabel(below) };
  return (
    <Problem>
      <Trans
        i18nKey={isFull ? 'health.diskFull' : 'health.diskLow'}
        values={values}
        components={{ help }}
      />
    </Problem>
  );
}

/** Tells everyone who is logged in why their pushes fail, or their tests and mail do not come. */
export function HealthBanners(): ReactNode {
  const status = useRoom('health').data?.status;
  const isAdmin = useUser()?.isAdmin;
  // Only an administrator can act on an early warning.
  const shortage = isAdmin || status?.shortage?.isFull ? status?.shortage : undefined;
  if (!status || (status.workers > 0 && status.pingError === null && !shortage)) return null;
  return (
    <Stack gap="xs" mb="md">
      {status.workers === 0 && <Banner about="workers" />}
      {status.pingError !== null && <Banner about="triggers" />}
      {shortage && <DiskBanner {...shortage} />}
    </Stack>
  );
}
