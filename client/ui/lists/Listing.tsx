import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './listing.module.css';

interface Props {
  picture: ReactNode;
  name: string;
  to: string;
  /** After the name. */
  marks?: ReactNode;
  /** At the far end. */
  facts?: ReactNode;
  /** Under the name. */
  children?: ReactNode;
}

/** A row of a list of named things, such as projects. It belongs in a `Listing`. */
export function ListingRow({ picture, name, to, marks, facts, children }: Props): ReactNode {
  return (
    <li className={classes.row}>
      {picture}
      <div className={classes.about}>
        <h2>
          <Link to={to}>
            <bdi>{name}</bdi>
          </Link>
          {marks}
        </h2>
        <p>{children}</p>
      </div>
      <div className={classes.facts}>{facts}</div>
    </li>
  );
}

export function Listing({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul className={classes.list} aria-label={label}>
      {children}
    </ul>
  );
}
