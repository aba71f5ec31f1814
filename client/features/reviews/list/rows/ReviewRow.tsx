import { t } from 'i18next';
import { Lock } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Turn } from '../../../../../models/contracts/reviews/readiness.ts';
import type { ReviewOrder } from '../../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { useIsHydrated } from '../../../../api/browser-facts.ts';
import { TestsMark } from '../../../../ui/marks/RunMark.tsx';
import { StateIcon, shownState } from '../../../../ui/marks/StateMark.tsx';
import { Avatar, Person } from '../../../../ui/people/Person.tsx';
import { ProjectLinks } from '../../../../ui/people/ProjectLinks.tsx';
import { formatTime, Time } from '../../../../ui/Time.tsx';
import { ListedDescription } from '../../../repositories/changes/ListedDescription.tsx';
import { LabelList } from '../../labels/LabelList.tsx';
import type { Selection } from '../bulk/use-selection.ts';
import { Facts } from './Facts.tsx';
import { type Activity, Reviewers, Viewers } from './People.tsx';
import classes from './rows.module.css';

interface Props extends Activity {
  review: ReviewSummary;
  /** The row shows the time that the list is sorted by. */
  order: ReviewOrder;
  /** It is shown only to keep the others where they are. */
  isFaded?: boolean;
  isSelected?: boolean;
  onSelect?: Selection['toggle'];
  /** A line of its own, under the others. */
  note?: ReactNode;
  /** The turn that the note tells of. The row shows its time, and does not repeat its name. */
  turn?: Turn;
}

function State({ review }: { review: ReviewSummary }): ReactNode {
  const state = shownState(review);
  const label = t(`review.states.${state}`);
  const type = t(review.pending ? 'reviews.preCommit' : 'reviews.postCommit');
  return (
    <span className={classes.mark} role="img" aria-label={label} title={`${label} · ${type}`}>
      <StateIcon state={state} />
    </span>
  );
}

function Place({ review: { projects, depot, branch } }: { review: ReviewSummary }): ReactNode {
  const place = `${depot} › ${branch}`;
  return (
    <span className={classes.place} data-from="medium" title={place}>
      {Array.isArray(projects) ? place : <ProjectLinks projects={projects} />}
    </span>
  );
}

/** Shows one time, and tells both of a review's when it is pointed at. */
function Stamp({ review, at }: { review: ReviewSummary; at: number }): ReactNode {
  const knowsTimeZone = useIsHydrated();
  const tell = (time: ReviewOrder): string =>
    `${t(`reviews.orders.${time}`)} ${formatTime(review[time], 'Timestamp')}`;
  return (
    <td
      className={classes.time}
      title={knowsTimeZone ? `${tell('created')}\n${tell('updated')}` : undefined}
    >
      <Time at={at} />
    </td>
  );
}

function Row({
  review,
  order,
  viewers,
  editors,
  presenters,
  isFaded,
  isSelected,
  onSelect,
  note,
  turn,
}: Props): ReactNode {
  const { id, author } = review;
  return (
    <tr className={classes.row} data-review={id} data-faded={isFaded || undefined}>
      {onSelect && (
        <td className={classes.select}>
          <input
            type="checkbox"
            aria-label={t('bulk.select', { id })}
            checked={isSelected}
            // React reports a checkbox's change from its click.
            onChange={({ nativeEvent }) => onSelect(id, (nativeEvent as MouseEvent).shiftKey)}
          />
        </td>
      )}
      <td className={classes.state}>
        <State review={review} />
        <span className={classes.mark}>
          <TestsMark status={review.testStatus} />
        </span>
      </td>
      <td className={classes.title}>
        <ListedDescription text={review.description} to={`/reviews/${id}`} />
      </td>
      <td className={classes.about}>
        <div className={classes.names}>
          <Link to={`/reviews/${id}`} tabIndex={-1}>
            #{id}
          </Link>
          {turn?.by === author ? <Avatar id={author} /> : <Person id={author} />}
          {review.isPrivate && <Lock size={12} role="img" aria-label={t('projects.private')} />}
          <Place review={review} />
          {/* An approved one has the icon of a commit. */}
          {!review.pending && review.state !== 'approved' && (
            <span data-from="medium">{t('reviews.postCommit')}</span>
          )}
          {review.labels.length > 0 && <LabelList review={review} />}
        </div>
        <Facts review={review} />
      </td>
      <td className={classes.people}>
        <Viewers viewers={viewers} editors={editors} presenters={presenters} />
        <Reviewers review={review} />
      </td>
      <Stamp review={review} at={turn?.since ?? review[order]} />
      {note && <td className={classes.note}>{note}</td>}
    </tr>
  );
}

/** An event changes one review, and a list may hold hundreds. */
export const ReviewRow = memo(Row);
