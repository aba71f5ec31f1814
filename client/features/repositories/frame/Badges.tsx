import { Badge } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { useRoom } from '../../../sync/rooms.ts';

export function DepotBadges({ depot }: { depot: DepotView }): ReactNode {
  const isMirror = useRoom('mirrors').data?.mirrors.some((one) => one.depot === depot.name);
  return (
    <>
      {depot.archived && <Badge>{t('depots.archived')}</Badge>}
      {depot.readers && <Badge>{t('access.restricted')}</Badge>}
      {!depot.readers && depot.requireLogin && <Badge>{t('access.closed')}</Badge>}
      {isMirror && <Badge>{t('mirrors.badge')}</Badge>}
    </>
  );
}
