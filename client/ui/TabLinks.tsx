import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import classes from './ui.module.css';

interface Tab {
  id: string;
  label: string;
  count: number | undefined;
}

/** Tabs that live in the address's hash, so that Back and links work. */
export function TabLinks({ tabs, current }: { tabs: Tab[]; current: string }): ReactNode {
  const { search } = useLocation();
  return (
    <div className={classes.tabs}>
      {tabs.map(({ id, label, count }) => (
        <Link key={id} to={{ search, hash: id }} aria-current={id === current ? 'page' : undefined}>
          {label} <span className={classes.count}>{count?.toLocaleString()}</span>
        </Link>
      ))}
    </div>
  );
}
