import { t } from 'i18next';
import { WifiOff } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import logo from '../../../ui/logo.svg';
import { formatClock, formatDate, formatMoment, midnight, useMinute } from './time.ts';
import classes from './wall.module.css';

interface Props {
  /** Null while there is no wall to show. */
  title: string | null;
  staleSince: number | null;
  /** Which of how many walls in rotation it is, from 1. */
  place: number;
  count: number;
}

function Stale({ since, now }: { since: number; now: number }): ReactNode {
  const time = since >= midnight(now) ? formatClock(since) : formatMoment(since);
  return (
    <span className={classes.stale}>
      <WifiOff /> {t('wall.stale', { time })}
    </span>
  );
}

export const Header = memo(function Header({ title, staleSince, place, count }: Props): ReactNode {
  const now = useMinute();
  return (
    <header className={classes.header}>
      <img src={logo} alt="" />
      <h1 dir="auto">{title ?? t('wall.title')}</h1>
      <div role="status" className={classes.status}>
        {staleSince !== null && <Stale since={staleSince} now={now} />}
        {staleSince === null && title && <span className={classes.live}>{t('wall.live')}</span>}
      </div>
      {count > 1 && (
        <p className={classes.place}>{t('wall.rotation.place', { place, total: count })}</p>
      )}
      <p className={classes.clock}>
        <span>{formatDate(now)}</span> <b>{formatClock(now)}</b>
      </p>
    </header>
  );
});
