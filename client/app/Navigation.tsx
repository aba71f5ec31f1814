import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, NavLink } from 'react-router';
import { useIsAsWideAs } from '../api/browser-facts.ts';
import { useUser } from '../api/session.ts';
import { type DestinationGroup, groupedDestinations } from '../ui/destinations.ts';
import { lazyDialog } from '../ui/lazy-part.tsx';
import { LanguageItems } from './LanguageItems.tsx';
import classes from './navigation.module.css';
import shell from './shell.module.css';

const AboutDialog = lazyDialog(async () => (await import('./help/About.tsx')).AboutDialog);

/** As in the style sheet, which leaves only the first page in a narrower bar. */
const WIDE = 900;

/** It is rendered only while the menu is open, so it may ask how wide the window is. */
function MoreItems({ onAbout }: { onAbout(): void }): ReactNode {
  const { main, ...others } = groupedDestinations(useUser());
  const isWide = useIsAsWideAs(WIDE);
  const groups = { main: isWide ? [] : main.slice(1), ...others };
  const names = (Object.keys(groups) as DestinationGroup[]).filter((one) => groups[one].length > 0);
  return (
    <>
      {names.map((name) => (
        <fieldset key={name} aria-label={t(`shell.groups.${name}`)}>
          <Menu.Label>{t(`shell.groups.${name}`)}</Menu.Label>
          {groups[name].map(([path, title]) => (
            <Menu.Item key={path} component={Link} to={path}>
              {title}
            </Menu.Item>
          ))}
          {name === 'system' && <Menu.Item onClick={onAbout}>{t('about.title')}</Menu.Item>}
        </fieldset>
      ))}
      <fieldset aria-label={t('shell.language')}>
        <LanguageItems />
      </fieldset>
    </>
  );
}

export function Navigation(): ReactNode {
  const { main } = groupedDestinations(useUser());
  const [showsAbout, setShowsAbout] = useState(false);
  const hideAbout = (): void => setShowsAbout(false);
  return (
    <nav className={shell.nav}>
      <NavLink to="/" className={classes.wide}>
        {t('home.title')}
      </NavLink>
      {main.map(([path, title], index) => (
        <NavLink key={path} to={path} className={index > 0 ? classes.wide : undefined}>
          {title}
        </NavLink>
      ))}
      <Menu position="bottom-start" width={360}>
        <Menu.Target>
          <button type="button">
            {t('shell.more')} <ChevronDown />
          </button>
        </Menu.Target>
        <Menu.Dropdown className={classes.more}>
          <MoreItems onAbout={() => setShowsAbout(true)} />
        </Menu.Dropdown>
      </Menu>
      {showsAbout && <AboutDialog onClose={hideAbout} onLeave={hideAbout} />}
    </nav>
  );
}
