import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './wall.module.css';

interface Props {
  /** Its place in the board's grid. */
  area: string;
  title: string;
  note?: string | false;
  children: ReactNode;
}

export function Panel({ area, title, note, children }: Props): ReactNode {
  return (
    <section className={classes.panel} style={{ gridArea: area }} aria-label={title}>
      <header>
        <h2>{title}</h2>
        {note && <p>{note}</p>}
      </header>
      {children}
    </section>
  );
}

export function Quiet({ icon: Icon, text }: { icon: LucideIcon; text: string }): ReactNode {
  return (
    <p className={classes.quiet}>
      <Icon /> {text}
    </p>
  );
}
