import { Anchor, Box } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';

/** Alerts administrators to mirrors that cannot fetch, or whose history was rewritten. */
export function MirrorBanner(): ReactNode {
  const troubled = useRoom('mirrors').data?.mirrors.filter(
    ({ problem, rewrites }) => problem || rewrites.some(({ isSerious }) => isSerious),
  );
  if (!troubled?.length) return null;
  const names = troubled.map(({ depot }) => depot);
  return (
    <Box mb="md">
      <Problem>
        <Anchor component={Link} to="/depots" inherit underline="always">
          {t('mirrors.needAttention', { names, count: names.length })}
        </Anchor>
      </Problem>
    </Box>
  );
}
