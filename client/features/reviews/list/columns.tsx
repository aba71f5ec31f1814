import { t } from 'i18next';
import { type LucideIcon, MessageSquare, ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewOrder } from '../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { branchRoot } from '../../../../models/rules/repositories/depot-path.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import type { Column } from '../../../ui/lists/DataTable.tsx';
import classes from '../../../ui/lists/list-page.module.css';
import { TestsMark } from '../../../ui/marks/RunMark.tsx';
import { StateIcon, shownState } from '../../../ui/marks/StateMark.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import { Time } from '../../../ui/Time.tsx';
import { ListedDescription } from '../../repositories/changes/ListedDescription.tsx';
import { WithLabels } from '../labels/LabelList.tsx';

interface TallyProps {
  icon: LucideIcon;
  count: number;
  label: string;
  tone?: string;
}

/** Keeps its width when the count is zero, so that a first vote moves nothing. */
function Tally({ icon: Icon, count, label, tone = 'muted' }: TallyProps): ReactNode {
  return (
    <span
      className={classes.tally}
      role="img"
      aria-label={label}
      title={label}
      data-none={count === 0 || undefined}
    >
      <Icon color={`var(--${tone})`} /> {count}
    </span>
  );
}

export function State({ review }: { review: ReviewSummary }): ReactNode {
  const state = shownState(review);
  const label = t(`review.states.${state}`);
  return (
    <span className={classes.state} role="img" aria-label={label} title={label}>
      <StateIcon state={state} />
    </span>
  );
}

export function Description({ review }: { review: ReviewSummary }): ReactNode {
  const { title } = splitDescription(review.description);
  return (
    <Link to={`/reviews/${review.id}`} className={classes.title} title={title}>
      {title || t('review.untitled')}
    </Link>
  );
}

export function Place({ review }: { review: ReviewSummary }): ReactNode {
  if (!Array.isArray(review.projects)) return <ProjectLinks projects={review.projects} />;
  return <span title={branchRoot(review)}>{branchRoot(review)}</span>;
}

function Votes({ review: { upVotes, downVotes } }: { review: ReviewSummary }): ReactNode {
  return (
    <>
      <Tally
        icon={ThumbsUp}
        tone="good"
        count={upVotes.length}
        label={t('reviews.upVotes', { count: upVotes.length })}
      />
      <Tally
        icon={ThumbsDown}
        tone="bad"
        count={downVotes.length}
        label={t('reviews.downVotes', { count: downVotes.length })}
      />
    </>
  );
}

function Comments({ review: { id, comments } }: { review: ReviewSummary }): ReactNode {
  const [count] = comments;
  if (count === 0) return null;
  return (
    <Link to={`/reviews/${id}#comments`}>
      <Tally icon={MessageSquare} count={count} label={t('comments.count', { count })} />
    </Link>
  );
}

/** A narrow window has room for one time, which is the one that the list is sorted by. */
function timeColumn(time: ReviewOrder, order: ReviewOrder): Column<ReviewSummary> {
  return {
    title: t(`reviews.columns.${time}`),
    width: 'time',
    from: time === order ? undefined : 'wide',
    cell: (review) => <Time at={review[time]} />,
  };
}

export function reviewColumns(order: ReviewOrder): Column<ReviewSummary>[] {
  return [
    {
      title: t('reviews.columns.state'),
      width: 32,
      untitled: true,
      cell: (review) => <State review={review} />,
    },
    {
      title: t('reviews.columns.id'),
      width: 64,
      from: 'medium',
      cell: ({ id }) => <Link to={`/reviews/${id}`}>{id}</Link>,
    },
    {
      title: t('reviews.columns.description'),
      cell: (review) => (
        <WithLabels review={review}>
          <ListedDescription text={review.description} to={`/reviews/${review.id}`} />
        </WithLabels>
      ),
    },
    {
      title: t('reviews.columns.author'),
      width: 152,
      from: 'medium',
      cell: ({ author }) => <Person id={author} />,
    },
    {
      title: t('reviews.columns.branch'),
      width: 136,
      from: 'wide',
      cell: (review) => <Place review={review} />,
    },
    {
      title: t('reviews.columns.type'),
      width: 100,
      from: 'wide',
      cell: ({ pending }) => t(pending ? 'reviews.preCommit' : 'reviews.postCommit'),
    },
    {
      title: t('runs.title'),
      width: 32,
      untitled: true,
      cell: ({ testStatus }) => (
        <span className={classes.state}>
          <TestsMark status={testStatus} />
        </span>
      ),
    },
    {
      title: t('reviews.columns.comments'),
      width: 60,
      untitled: true,
      cell: (review) => <Comments review={review} />,
    },
    {
      title: t('reviews.columns.votes'),
      width: 96,
      from: 'medium',
      untitled: true,
      cell: (review) => <Votes review={review} />,
    },
    timeColumn('created', order),
    timeColumn('updated', order),
  ];
}
