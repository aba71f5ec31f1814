import { Menu } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { type ParseKeys, t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { useUser } from '../api/session.ts';
import classes from './shell.module.css';

interface Destination {
  path: string;
  title: ParseKeys;
  isForAdmins?: boolean;
}

/** The most visited come first. As many as fit stand in the bar, and the rest in its menu. */
const DESTINATIONS: Destination[] = [
  { path: '/reviews', title: 'reviews.title' },
  { path: '/projects', title: 'projects.title' },
  { path: '/files', title: 'files.title' },
  { path: '/changes', title: 'changes.title' },
  { path: '/activity', title: 'activity.title' },
  { path: '/groups', title: 'groups.title' },
  { path: '/depots', title: 'depots.title' },
  { path: '/users', title: 'users.title', isForAdmins: true },
];

const IN_BAR = { wide: 5, narrow: 1 };

export function useDestinations(): Destination[] {
  const isAdmin = useUser()?.isAdmin ?? false;
  return DESTINATIONS.filter(({ isForAdmins }) => isAdmin || !isForAdmins);
}

export function Navigation(): ReactNode {
  const destinations = useDestinations();
  const isWide = useMediaQuery('(min-width: 900px)', true, { getInitialValueInEffect: false });
  const count = isWide ? IN_BAR.wide : IN_BAR.narrow;
  return (
    <nav className={classes.nav}>
      {isWide && <NavLink to="/">{t('home.title')}</NavLink>}
      {destinations.slice(0, count).map(({ path, title }) => (
        <NavLink key={path} to={path}>
          {t(title)}
        </NavLink>
      ))}
      <Menu position="bottom-start" width={200}>
        <Menu.Target>
          <button type="button">
            {t('shell.more')} <ChevronDown />
          </button>
        </Menu.Target>
        <Menu.Dropdown>
          {destinations.slice(count).map(({ path, title }) => (
            <Menu.Item key={path} component={Link} to={path}>
              {t(title)}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </nav>
  );
}
