import { t } from 'i18next';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewOrder } from '../../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { StateIcon, shownState } from '../../../../ui/marks/StateMark.tsx';
import { Person } from '../../../../ui/people/Person.tsx';
import { ProjectLinks } from '../../../../ui/people/ProjectLinks.tsx';
import { Time } from '../../../../ui/Time.tsx';
import { ListedDescription } from '../../../repositories/changes/ListedDescription.tsx';
import { LabelList } from '../../labels/LabelList.tsx';
import type { Selection } from '../bulk/use-selection.ts';
import { Facts } from './Facts.tsx';
import { Reviewers, Viewers } from './People.tsx';
import classes from './rows.module.css';

interface Props {
  review: ReviewSummary;
  /** A narrow list has room for one time, which is the one that it is sorted by. */
  order: ReviewOrder;
  viewers: readonly string[] | undefined;
  /** It is shown only to keep the others where they are. */
  isFaded?: boolean;
  isSelected?: boolean;
  onSelect?: Selection['toggle'];
  /** A line of its own, under the others. */
  note?: ReactNode;
}

function State({ review }: { review: ReviewSummary }): ReactNode {
  const state = shownState(review);
  const label = t(`review.states.${state}`);
  return (
    <span className={classes.mark} role="img" aria-label={label} title={label}>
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

function Stamp({ review, time }: { review: ReviewSummary; time: ReviewOrder }): ReactNode {
  return (
    <>
      <span data-from="wide">{t(`reviews.orders.${time}`)} </span>
      <Time at={review[time]} />
    </>
  );
}

function Row({ review, order, viewers, isFaded, isSelected, onSelect, note }: Props): ReactNode {
  const { id } = review;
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
      </td>
      <td className={classes.title}>
        <ListedDescription text={review.description} to={`/reviews/${id}`} />
      </td>
      <td className={classes.about}>
        <Link to={`/reviews/${id}`} tabIndex={-1}>
          #{id}
        </Link>
        <Person id={review.author} />
        <Place review={review} />
        <span data-from="wide">
          {t(review.pending ? 'reviews.preCommit' : 'reviews.postCommit')}
        </span>
        {review.labels.length > 0 && <LabelList review={review} />}
      </td>
      <td className={classes.people}>
        <Viewers users={viewers} />
        <Reviewers review={review} />
      </td>
      <td className={classes.facts}>
        <Facts review={review} />
      </td>
      <td className={classes.time}>
        <Stamp review={review} time={order} />
      </td>
      <td className={classes.otherTime} data-from="wide">
        <Stamp review={review} time={order === 'created' ? 'updated' : 'created'} />
      </td>
      {note && <td className={classes.note}>{note}</td>}
    </tr>
  );
}

/** An event changes one review, and a list may hold hundreds. */
export const ReviewRow = memo(Row);
