import { t } from 'i18next';
import {
  Archive,
  ArchiveRestore,
  Check,
  CheckCheck,
  CircleCheck,
  CircleDot,
  CircleX,
  Eraser,
  FileDiff,
  Flag,
  FlagOff,
  GitCommitHorizontal,
  GitPullRequestArrow,
  Heart,
  type LucideIcon,
  MessageSquare,
  Pencil,
  PencilLine,
  Reply,
  ThumbsDown,
  ThumbsUp,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { Link } from 'react-router';
import type { Activity, ActivityAction } from '../../../models/contracts/activity.ts';
import { branchRoot } from '../../../models/rules/depot-path.ts';
import { splitDescription } from '../../../models/rules/descriptions.ts';
import { InlineMarkdown } from '../../ui/Markdown.tsx';
import { Avatar, Name } from '../../ui/Person.tsx';
import { Time } from '../../ui/Time.tsx';
import classes from './activity.module.css';

const MARKS: Record<ActivityAction, [LucideIcon, tone: string]> = {
  requested: [GitPullRequestArrow, 'info'],
  'updated files in': [FileDiff, 'info'],
  'voted up': [ThumbsUp, 'good'],
  'voted down': [ThumbsDown, 'bad'],
  'cleared their vote on': [Eraser, 'muted'],
  approved: [CircleCheck, 'good'],
  rejected: [CircleX, 'bad'],
  archived: [Archive, 'muted'],
  'requested revisions to': [PencilLine, 'bad'],
  'requested further review of': [CircleDot, 'info'],
  'commented on': [MessageSquare, 'muted'],
  'commented on the description for': [MessageSquare, 'muted'],
  'replied to a comment on': [Reply, 'muted'],
  'edited a comment on': [Pencil, 'muted'],
  'liked a comment on': [Heart, 'muted'],
  'archived comment on': [Archive, 'muted'],
  'unarchived comment on': [ArchiveRestore, 'muted'],
  'opened an issue on': [Flag, 'bad'],
  'reopened an issue on': [Flag, 'bad'],
  'addressed an issue on': [Check, 'info'],
  'verified an issue on': [CheckCheck, 'good'],
  'cleared an issue on': [FlagOff, 'muted'],
  committed: [GitCommitHorizontal, 'done'],
};

function Target({ item }: { item: Activity }): ReactNode {
  const { review, count = 1 } = item.details;
  const words = review
    ? t('activity.review', { id: review })
    : t('activity.change', { id: item.change, count });
  // A committed review is more to the point than its change.
  return (
    <Link to={item.type === 'change' && review ? `/reviews/${review}` : item.url}>{words}</Link>
  );
}

function placeOf({ type, depot, details }: Activity): string | null {
  const { path, line, branch, version } = details;
  if (branch) return branchRoot({ depot, branch });
  if (path) return line ? `${path}:${line}` : path;
  return type === 'review' && version && version > 1 ? t('review.version', { version }) : null;
}

export const ActivityItem = memo(function ActivityItem({ item }: { item: Activity }): ReactNode {
  const [Icon, tone] = MARKS[item.action];
  const place = placeOf(item);
  const sentence = item.behalfOf ? 'committedFor' : item.action;
  return (
    <li className={classes.item}>
      <span className={classes.who}>
        <Avatar id={item.user} size={32} />
        <Icon color={`var(--${tone})`} />
      </span>
      <div className={classes.what}>
        <p>
          <Trans
            i18nKey={`activity.sentences.${sentence}`}
            components={{
              user: <Name id={item.user} />,
              author: <Name id={item.behalfOf ?? item.user} />,
              target: <Target item={item} />,
            }}
          />
          {place && <span className={classes.place}>{place}</span>}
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
