import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import logo from '../../../ui/logo.svg';
import { InlineMarkdown } from '../../../ui/markdown/Markdown.tsx';
import { Avatar, Name } from '../../../ui/people/Person.tsx';
import { pageOf } from '../../../ui/people/Principal.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import { Time } from '../../../ui/Time.tsx';
import classes from './activity.module.css';
import { MARKS } from './marks.ts';
import { Sentence } from './Sentence.tsx';
import { targetOf } from './wording.ts';

function Target({ item }: { item: ActivityView }): ReactNode {
  const { type, details, url } = item;
  // A commit links to its review, if it has one.
  const to = type === 'change' && details.review ? `/reviews/${details.review}` : url;
  return <Link to={details.link ?? to}>{targetOf({ ...item, ...details })}</Link>;
}

function UserLink({ id }: { id: string }): ReactNode {
  return (
    <Link to={pageOf(id)} className={classes.user}>
      <Name id={id} />
    </Link>
  );
}

/** Who acted, with a mark of what they did. */
export function Actor({ item }: { item: Pick<ActivityView, 'user' | 'action'> }): ReactNode {
  const [Icon, tone] = MARKS[item.action];
  return (
    <span className={classes.who}>
      {item.user ? <Avatar id={item.user} size={32} /> : <img src={logo} alt="" width={32} />}
      <Icon color={`var(--${tone})`} />
    </span>
  );
}

function placeOf({ type, depot, details }: ActivityView): string | null {
  const { path, line, branch, version } = details;
  if (depot && branch) return placeName({ depot, branch });
  if (path) return line ? `${path}:${line}` : path;
  return type === 'review' && version && version > 1 ? t('review.version', { version }) : null;
}

export const ActivityItem = memo(function ActivityItem({
  item,
  comments = 0,
}: {
  item: ActivityView;
  /** How many its topic has. */
  comments?: number;
}): ReactNode {
  const place = placeOf(item);
  return (
    <li className={classes.item}>
      <Actor item={item} />
      <div className={classes.what}>
        <p>
          <Sentence
            item={{ ...item, ...item.details }}
            user={item.user && <UserLink id={item.user} />}
            author={item.behalfOf && <UserLink id={item.behalfOf} />}
            target={<Target item={item} />}
          />
          {place && <span className={classes.place}>{place}</span>}
          {item.type !== 'project' && (
            <ProjectLinks projects={item.projects} className={classes.place} />
          )}
        </p>
        <p className={classes.quote} dir="auto">
          {item.type === 'comment' ? (
            <InlineMarkdown text={item.description} />
          ) : (
            splitDescription(item.description).title
          )}
        </p>
      </div>
      <div className={classes.end}>
        <Time at={item.time} />
        {comments > 0 && (
          <Link
            to={`/${item.topic}#comments`}
            aria-label={t('comments.count', { count: comments })}
          >
            <MessageSquare /> {comments}
          </Link>
        )}
      </div>
    </li>
  );
});
