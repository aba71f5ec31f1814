import type { CSSProperties, ReactNode } from 'react';
import type { WallPanel } from '../../../../models/contracts/feeds/wall.ts';
import classes from './wall.module.css';

interface Props {
  kind: WallPanel;
  title: string;
  note?: ReactNode;
  /** How many rows it has, if it is a list. That decides how much room it asks for. */
  rows?: number;
  children: ReactNode;
}

export function Panel({ kind, title, note, rows, children }: Props): ReactNode {
  return (
    <section
      className={classes.panel}
      data-kind={kind}
      style={{ '--rows': rows } as CSSProperties}
      aria-label={title}
    >
      <header>
        <h2>{title}</h2>
        {note && <p>{note}</p>}
      </header>
      {children}
    </section>
  );
}
