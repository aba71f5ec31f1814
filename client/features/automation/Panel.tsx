import type { ReactNode } from 'react';
import classes from './automation.module.css';

/** A titled part of a dialog's form. */
export function Panel({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.panel} aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}
