import type { ReactNode } from 'react';
import { Markdown } from '../../ui/Markdown.tsx';
import { Avatar, Name } from '../../ui/Person.tsx';
import classes from './comments.module.css';

interface Props {
  user: string;
  body: string;
  /** Beside the name: when it was posted, or that it is still on its way. */
  byline: ReactNode;
  id?: string;
  marked?: boolean;
}

/** One comment, stored or being sent. */
export function Remark({ user, body, byline, id, marked }: Props): ReactNode {
  return (
    <article id={id} className={classes.remark} data-marked={marked || undefined}>
      <Avatar id={user} size={24} />
      <div>
        <header>
          <Name id={user} /> {byline}
        </header>
        <Markdown text={body} />
      </div>
    </article>
  );
}
