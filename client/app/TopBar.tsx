import {
  ActionIcon,
  Button,
  Menu,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { t } from 'i18next';
import {
  CircleUserRound,
  LogOut,
  Moon,
  PencilLine,
  Settings,
  Sun,
  UserRound,
  UsersRound,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import type { SessionUser } from '../../models/contracts/site.ts';
import { logOut } from '../api/login.ts';
import { reportFailure } from '../api/notices.ts';
import { askToLogIn, useUser } from '../api/session.ts';
import { SearchButton } from '../features/search/SearchButton.tsx';
import { Avatar } from '../ui/Person.tsx';
import { pageOf } from '../ui/Principal.tsx';
import { ConnectionDot } from './Connection.tsx';
import logo from './logo.svg';
import classes from './shell.module.css';

function SchemeSwitch(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark';
  const label = t(isDark ? 'shell.useLight' : 'shell.useDark');

  function toggle(): void {
    // Switching back to what the system has means following it again.
    const systemIsDark = matchMedia('(prefers-color-scheme: dark)').matches;
    const opposite = isDark ? 'light' : 'dark';
    setColorScheme(isDark === systemIsDark ? opposite : 'auto');
  }

  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} onClick={toggle}>
        {isDark ? <Sun /> : <Moon />}
      </ActionIcon>
    </Tooltip>
  );
}

function UserMenu({ user }: { user: SessionUser }): ReactNode {
  return (
    <Menu width={200}>
      <Menu.Target>
        <button type="button" className={classes.me} aria-label={t('shell.accountMenu')}>
          <Avatar id={user.id} size={28} />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t('shell.loggedInAs', { id: user.id })}</Menu.Label>
        <Menu.Item component={Link} to={pageOf(user.id)} leftSection={<CircleUserRound />}>
          {t('profile.title')}
        </Menu.Item>
        <Menu.Item component={Link} to={`${pageOf(user.id)}/settings`} leftSection={<Settings />}>
          {t('settings.title')}
        </Menu.Item>
        <Menu.Item component={Link} to="/account" leftSection={<UserRound />}>
          {t('account.title')}
        </Menu.Item>
        <Menu.Item component={Link} to="/edits" leftSection={<PencilLine />}>
          {t('editor.title')}
        </Menu.Item>
        {user.isAdmin && (
          <Menu.Item component={Link} to="/users" leftSection={<UsersRound />}>
            {t('users.title')}
          </Menu.Item>
        )}
        <Menu.Item leftSection={<LogOut />} onClick={() => logOut().catch(reportFailure)}>
          {t('auth.logOut')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function TopBar(): ReactNode {
  const user = useUser();
  return (
    <header className={classes.bar}>
      <Link to="/" className={classes.brand} aria-label={t('product')}>
        <img src={logo} alt="" width={22} height={22} />
        <span className={classes.wide}>{t('product')}</span>
      </Link>
      <nav className={classes.nav}>
        <NavLink to="/" className={classes.wide}>
          {t('home.title')}
        </NavLink>
        <NavLink to="/reviews">{t('reviews.title')}</NavLink>
        <NavLink to="/projects">{t('projects.title')}</NavLink>
        <NavLink to="/files">{t('files.title')}</NavLink>
        <NavLink to="/changes">{t('changes.title')}</NavLink>
        <NavLink to="/groups">{t('groups.title')}</NavLink>
        <NavLink to="/depots">{t('depots.title')}</NavLink>
        {user?.isAdmin && (
          <NavLink to="/users" className={classes.wide}>
            {t('users.title')}
          </NavLink>
        )}
      </nav>
      <SearchButton />
      <ConnectionDot />
      <SchemeSwitch />
      {user ? (
        <UserMenu user={user} />
      ) : (
        <Button variant="default" onClick={askToLogIn}>
          {t('auth.logIn')}
        </Button>
      )}
    </header>
  );
}
