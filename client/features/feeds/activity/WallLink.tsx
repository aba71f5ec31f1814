import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Tv } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { pageOfWall, type WallScope } from '../../../../models/rules/feeds/wall.ts';

export function WallLink({ scope }: { scope: WallScope }): ReactNode {
  return (
    <Button component={Link} to={pageOfWall(scope)} variant="default" leftSection={<Tv />}>
      {t('wall.title')}
    </Button>
  );
}
