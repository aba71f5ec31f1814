import { t } from 'i18next';
import { memo, type ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { Link } from 'react-router';
import type { ActivityView } from '../../../models/contracts/activity.ts';
import { branchRoot } from '../../../models/rules/depot-path.ts';
import { splitDescription } from '../../../models/rules/descriptions.ts';
import logo from '../../app/logo.svg';
import { InlineMarkdown } from '../../ui/Markdown.tsx';
import { Avatar, Name } from '../../ui/Person.tsx';
import { pageOf } from '../../ui/Principal.tsx';
import { Time } from '../../ui/Time.tsx';
import { ProjectLinks } from '../projects/ProjectLinks.tsx';
import classes from './activity.module.css';
import { MARKS } from './marks.ts';
import { targetOf } from './wording.ts';

function Target({ item }: { item: ActivityView }): ReactNode {
  const { type, details, url } = item;
  // A committed review is more to the point than its change.
  const to = type === 'change' && details.review ? `/reviews/${details.review}` : url;
  return <Link to={to}>{targetOf({ ...item, ...details })}</Link>;
}

function UserLink({ id }: { id: string }): ReactNode {
  return (
    <Link to={pageOf(id)} className={classes.user}>
      <Name id={id} />
    </Link>
  );
}

function TestName({ item }: { item: ActivityView }): ReactNode {
  return <bdi className={classes.user}>{item.details.name}</bdi>;
}

function placeOf({ type, depot, details }: ActivityView): string | null {
  const { path, line, branch, version } = details;
  if (depot && branch) return branchRoot({ depot, branch });
  if (path) return line ? `${path}:${line}` : path;
  return type === 'review' && version && version > 1 ? t('review.version', { version }) : null;
}

export const ActivityItem = memo(function ActivityItem({
  item,
}: {
  item: ActivityView;
}): ReactNode {
  const [Icon, tone] = MARKS[item.action];
  const place = placeOf(item);
  const sentence = item.behalfOf ? 'committedFor' : item.action;
  return (
    <li className={classes.item}>
      <span className={classes.who}>
        {item.user ? <Avatar id={item.user} size={32} /> : <img src={logo} alt="" width={32} />}
        <Icon color={`var(--${tone})`} />
      </span>
      <div className={classes.what}>
        <p>
          <Trans
            i18nKey={`activity.sentences.${sentence}`}
            components={{
              user: <UserLink id={item.user} />,
              author: <UserLink id={item.behalfOf ?? item.user} />,
              target: <Target item={item} />,
              test: <TestName item={item} />,
            }}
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
      <Time at={item.time} />
    </li>
  );
});
