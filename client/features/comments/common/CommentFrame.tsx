import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { CommentContext } from '../../../../models/contracts/comments/comments.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { Avatar, Name } from '../../../ui/people/Person.tsx';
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
export function CommentFrame({ user, byline, id, marked, children }: Props): ReactNode {
  return (
    <article id={id} className={classes.comment} data-marked={marked || undefined}>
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

/** The lines of a comment on a range: `range` where it has moved to, or else as it was written. */
export function RangeLabel({
  context,
  range,
}: {
  context: CommentContext;
  range?: LineRange;
}): ReactNode {
  const { startLine, rightLine } = range ?? context;
  if (!startLine || !rightLine || context.comment) return null;
  return <small>{t('ranges.lines', { startLine, rightLine })}</small>;
}
