import { t } from 'i18next';
import { WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Wall } from '../../../models/contracts/wall.ts';
import type { WallScope } from '../../../models/rules/wall.ts';
import logo from '../../app/logo.svg';
import { Controls } from './Controls.tsx';
import { formatClock, formatDate, formatMoment, midnight, useMinute } from './time.ts';
import classes from './wall.module.css';

interface Props {
  scope: WallScope;
  wall: Wall | null;
  staleSince: number | null;
}

function Stale({ since, now }: { since: number; now: number }): ReactNode {
  const time = since >= midnight(now) ? formatClock(since) : formatMoment(since);
  return (
    <span className={classes.stale}>
      <WifiOff /> {t('wall.stale', { time })}
    </span>
  );
}

export function Header({ scope, wall, staleSince }: Props): ReactNode {
  const now = useMinute();
  return (
    <header className={classes.header}>
      <img src={logo} alt="" />
      <h1 dir="auto">{wall ? (wall.title ?? t('wall.everything')) : t('wall.title')}</h1>
      <div role="status" className={classes.status}>
        {staleSince !== null && <Stale since={staleSince} now={now} />}
        {staleSince === null && wall && <span className={classes.live}>{t('wall.live')}</span>}
      </div>
      <Controls scope={scope} />
      <p className={classes.clock}>
        <span>{formatDate(now)}</span> <b>{formatClock(now)}</b>
      </p>
    </header>
  );
}
