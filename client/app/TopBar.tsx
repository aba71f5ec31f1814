import { ActionIcon, Button, Menu, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { CircleUserRound, LogOut, PencilLine, Settings, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SessionUser } from '../../models/contracts/people/site.ts';
import { logOut } from '../api/login.ts';
import { reportFailure } from '../api/notices.ts';
import { askToLogIn, useUser } from '../api/session.ts';
import { InboxButton } from '../features/feeds/notifications/InboxButton.tsx';
import { SearchButton } from '../features/feeds/search/SearchButton.tsx';
import { useSchemeSwitch } from '../ui/hooks/use-scheme-switch.ts';
import logo from '../ui/logo.svg';
import { Avatar } from '../ui/people/Person.tsx';
import { pageOf } from '../ui/people/Principal.tsx';
import { ConnectionDot } from './Connection.tsx';
import { Navigation } from './Navigation.tsx';
import classes from './shell.module.css';

function SchemeSwitch(): ReactNode {
  const { label, Icon, toggle } = useSchemeSwitch();
  return (
    <Tooltip label={label}>
      <ActionIcon aria-label={label} onClick={toggle}>
        <Icon />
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
        <Menu.Label w="max-content" maw={280}>
          {t('shell.loggedInAs', { id: user.id })}
        </Menu.Label>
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
      <Navigation />
      <ConnectionDot />
      <SearchButton />
      <SchemeSwitch />
      {user && <InboxButton user={user.id} />}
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
