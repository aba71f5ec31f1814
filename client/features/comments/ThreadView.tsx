import { t } from 'i18next';
import { Reply } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Comment } from '../../../models/contracts/comments.ts';
import type { Thread } from '../../../models/rules/threads.ts';
import { askToLogIn, useUser } from '../../api/session.ts';
import { openDraft, useDraftSlots } from '../../sync/drafts.ts';
import { Time } from '../../ui/Time.tsx';
import { Composer } from './Composer.tsx';
import classes from './comments.module.css';
import { Remark } from './Remark.tsx';

const TINTS: Record<string, string> = { '+': 'add', '-': 'delete' };

/** The code that a comment was written about, as it was then. */
function Excerpt({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <pre className={classes.excerpt}>
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an excerpt never changes
        <span key={index} data-kind={TINTS[line.charAt(0)]}>
          {line.charAt(0)} {line.slice(1)}
        </span>
      ))}
    </pre>
  );
}

function ReplyBox({ to }: { to: Comment }): ReactNode {
  const user = useUser()?.id;
  const slot = useDraftSlots(to.topic).find(({ context }) => context.comment === to.id);
  if (slot) return <Composer slot={slot} />;

  const start = (): void =>
    user ? openDraft({ user, topic: to.topic, context: { comment: to.id } }) : askToLogIn();
  return (
    <button type="button" className={classes.reply} onClick={start}>
      <Reply /> {t(user ? 'comments.reply' : 'comments.logIn')}
    </button>
  );
}

export function Card({
  heading,
  children,
}: {
  heading?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={classes.card}>
      {heading && <div className={classes.heading}>{heading}</div>}
      {children}
    </section>
  );
}

interface Props {
  thread: Thread;
  /** Says where the thread belongs, when it is shown away from its line. Its code follows. */
  heading?: ReactNode;
  /** The comment that the address points at. */
  marked?: number;
}

export function ThreadView({ thread: { root, replies }, heading, marked }: Props): ReactNode {
  return (
    <Card heading={heading}>
      {heading && root.context.content && <Excerpt lines={root.context.content} />}
      {[root, ...replies].map(({ id, user, body, time }) => (
        <Remark
          key={id}
          id={`c${id}`}
          user={user}
          body={body}
          marked={id === marked}
          byline={
            <Link to={{ hash: `comments,c${id}` }} preventScrollReset>
              <Time at={time} />
            </Link>
          }
        />
      ))}
      <ReplyBox to={root} />
    </Card>
  );
}
