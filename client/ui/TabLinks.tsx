import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { formatNumber } from './locale.ts';
import classes from './ui.module.css';

interface Tab {
  id: string;
  label: string;
  count?: number;
  /** There may be more than `count`. */
  isCapped?: boolean;
  /** For a tab that is a page of its own. */
  path?: string;
}

/** Tabs that live in the URL's hash, so that Back and links work. */
export function TabLinks({ tabs, current }: { tabs: Tab[]; current: string }): ReactNode {
  const { search } = useLocation();
  return (
    <div className={classes.tabs}>
      {tabs.map(({ id, label, path, ...tab }) => (
        <Link
          key={id}
          to={path ?? { search, hash: id }}
          aria-current={id === current ? 'page' : undefined}
        >
          {label}{' '}
          {'count' in tab && (
            <span className={classes.count}>
              {tab.count !== undefined && formatNumber(tab.count)}
              {tab.isCapped && '+'}
            </span>
          )}
        </Link>
      ))}
    </div>
  );
}
