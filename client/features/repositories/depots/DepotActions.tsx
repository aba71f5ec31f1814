import { ActionIcon, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { depotPath } from '../frame/address.ts';
import classes from './depots.module.css';
import { useDepotActions } from './use-depot-actions.tsx';

interface Props {
  depot: DepotView;
  mirror: MirrorView | undefined;
}

export function DepotActions({ depot, mirror }: Props): ReactNode {
  const [actions, dialog] = useDepotActions(depot, mirror);
  const { name } = depot;
  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon className={classes.actions} aria-label={t('common.actionsFor', { name })}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to={depotPath(name, 'queue')}>
            {t('commitQueue.title')}
          </Menu.Item>
          {actions.map(({ label, run }) => (
            <Menu.Item key={label} onClick={run}>
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {dialog}
    </>
  );
}
