import type { ReactNode } from 'react';
import { Avatar, Name } from '../../ui/Person.tsx';
import classes from './comments.module.css';

interface Props {
  user: string;
  /** Beside the name: when it was posted, or that it is still on its way. */
  byline: ReactNode;
  id?: string;
  marked?: boolean;
  children: ReactNode;
}

/** The frame of one comment, stored or being sent. */
export function Remark({ user, byline, id, marked, children }: Props): ReactNode {
  return (
    <article id={id} className={classes.remark} data-marked={marked || undefined}>
      <Avatar id={user} size={24} />
      <div>
        <header>
          <Name id={user} /> {byline}
        </header>
        {children}
      </div>
    </article>
  );
}
