import { t } from 'i18next';
import {
  type LucideIcon,
  MessageSquare,
  MessageSquareWarning,
  ThumbsDown,
  ThumbsUp,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Complexity, ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { formatNumber } from '../../../../ui/locale.ts';
import classes from './rows.module.css';

interface TallyProps {
  kind: 'unresolved' | 'comments' | 'up' | 'down';
  count: number;
  label: string;
  to?: string;
}

const ICONS: Record<TallyProps['kind'], LucideIcon> = {
  unresolved: MessageSquareWarning,
  comments: MessageSquare,
  up: ThumbsUp,
  down: ThumbsDown,
};

/** In a wide list it keeps its width at zero, so that a first vote moves nothing. */
function Tally({ kind, count, label, to }: TallyProps): ReactNode {
  const Icon = ICONS[kind];
  const mark = count > 0 && (
    <span role="img" aria-label={label} title={label}>
      <Icon />
      {count}
      {kind === 'unresolved' && <span data-from="wide">{t('reviews.row.unresolved')}</span>}
    </span>
  );
  return (
    <span className={classes.tally} data-kind={kind}>
      {mark && to ? <Link to={to}>{mark}</Link> : mark}
    </span>
  );
}

function short(lines: number): string {
  return lines < 10_000 ? formatNumber(lines) : `${Math.round(lines / 1000)}k`;
}

function Size({ of }: { of: Complexity }): ReactNode {
  const added = of.lines_added + of.lines_edited;
  const removed = of.lines_deleted + of.lines_edited;
  const label = t('reviews.row.size', { count: of.files_modified, added, removed });
  return (
    <span className={classes.size} role="img" aria-label={label} title={label}>
      <span>+{short(added)}</span> <span>−{short(removed)}</span>
    </span>
  );
}

/** A review's counts. */
export function Facts({ review }: { review: ReviewSummary }): ReactNode {
  const { id, unresolvedThreads: unresolved } = review;
  const [comments] = review.comments;
  const [up, down] = [review.upVotes.length, review.downVotes.length];
  const to = `/reviews/${id}#comments`;
  return (
    <div className={classes.facts}>
      <Tally
        kind="unresolved"
        count={unresolved}
        label={t('reviews.row.unresolvedThreads', { count: unresolved })}
        to={to}
      />
      <Tally
        kind="comments"
        count={comments}
        label={t('comments.count', { count: comments })}
        to={to}
      />
      <Tally kind="up" count={up} label={t('reviews.upVotes', { count: up })} />
      <Tally kind="down" count={down} label={t('reviews.downVotes', { count: down })} />
      <Size of={review.complexity} />
    </div>
  );
}
