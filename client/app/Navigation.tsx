import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, NavLink } from 'react-router';
import { useIsAsWideAs } from '../api/browser-facts.ts';
import { useUser } from '../api/session.ts';
import { destinationsFor } from '../ui/destinations.ts';
import { AboutDialog } from './help/About.tsx';
import { LanguageItems } from './LanguageItems.tsx';
import classes from './shell.module.css';

/** How many pages stand in the bar. The rest are in its menu. */
const IN_BAR = { wide: 5, narrow: 1 };

export function Navigation(): ReactNode {
  const destinations = destinationsFor(useUser());
  const [showsAbout, setShowsAbout] = useState(false);
  const hideAbout = (): void => setShowsAbout(false);
  const isWide = useIsAsWideAs(900);
  const count = isWide ? IN_BAR.wide : IN_BAR.narrow;
  return (
    <nav className={classes.nav}>
      {isWide && <NavLink to="/">{t('home.title')}</NavLink>}
      {destinations.slice(0, count).map(([path, title]) => (
        <NavLink key={path} to={path}>
          {title}
        </NavLink>
      ))}
      <Menu position="bottom-start" width={200}>
        <Menu.Target>
          <button type="button">
            {t('shell.more')} <ChevronDown />
          </button>
        </Menu.Target>
        <Menu.Dropdown>
          {destinations.slice(count).map(([path, title]) => (
            <Menu.Item key={path} component={Link} to={path}>
              {title}
            </Menu.Item>
          ))}
          <Menu.Item onClick={() => setShowsAbout(true)}>{t('about.title')}</Menu.Item>
          <Menu.Divider />
          <LanguageItems />
        </Menu.Dropdown>
      </Menu>
      {showsAbout && <AboutDialog onClose={hideAbout} onLeave={hideAbout} />}
    </nav>
  );
}
