import { t } from 'i18next';
import { Layers } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Turn } from '../../../../../models/contracts/reviews/readiness.ts';
import type { ReviewOrder } from '../../../../../models/contracts/reviews/review-filters.ts';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { useRoom } from '../../../../sync/rooms.ts';
import type { Selection } from '../bulk/use-selection.ts';
import { runsOf } from '../order.ts';
import { ReviewRow } from './ReviewRow.tsx';
import classes from './rows.module.css';
import type { Absence } from './use-held-rows.ts';

interface Props<Review> {
  label: string;
  /** Neighbours that are in one stack are shown as a group. */
  reviews: readonly Review[];
  order: ReviewOrder;
  absenceOf(review: Review): Absence | undefined;
  selection?: Selection;
  noteOf?(review: Review): ReactNode;
  turnOf?(review: Review): Turn | undefined;
}

function StackHeading({ ids, selection }: { ids: number[]; selection?: Selection }): ReactNode {
  const isSelected = ids.every((id) => selection?.has(id));
  return (
    <tr className={classes.heading}>
      {selection && (
        <td className={classes.select}>
          <input
            type="checkbox"
            aria-label={t('bulk.selectStack')}
            checked={isSelected}
            onChange={() => selection.set(ids, !isSelected)}
          />
        </td>
      )}
      <th scope="rowgroup">
        <Layers /> {t('reviews.row.stack', { count: ids.length })}
      </th>
    </tr>
  );
}

/** Keeps the place of a review that may no longer be shown. */
function Gap(): ReactNode {
  return (
    <tr className={classes.row} data-faded>
      <td className={classes.title}>{t('reviews.row.gone')}</td>
    </tr>
  );
}

/** Who has an edit of each review open. */
function useEditors(): Map<number | null, string[]> {
  const edits = useRoom('edits').data?.edits;
  return useMemo(() => {
    const editors = new Map<number | null, string[]>();
    for (const { review, people } of edits ?? []) {
      editors.set(review, [...new Set([...(editors.get(review) ?? []), ...people])]);
    }
    return editors;
  }, [edits]);
}

/** The rows of the reviews list and of the home page. */
export function ReviewTable<Review extends ReviewSummary>(props: Props<Review>): ReactNode {
  const { label, reviews, order, absenceOf, selection, noteOf, turnOf } = props;
  const { reviews: viewers, presenters } = useRoom('viewers').data ?? {};
  const editors = useEditors();
  return (
    <table
      className={classes.table}
      aria-label={label}
      data-selectable={selection && ''}
      data-noted={noteOf && ''}
    >
      {runsOf(reviews).map((run) => (
        <tbody key={run[0].id} data-stack={run.length > 1 || undefined}>
          {run.length > 1 && <StackHeading ids={run.map(({ id }) => id)} selection={selection} />}
          {run.map((review) =>
            absenceOf(review) === 'unknown' ? (
              <Gap key={review.id} />
            ) : (
              <ReviewRow
                key={review.id}
                review={review}
                order={order}
                viewers={viewers?.[review.id]}
                editors={editors.get(review.id)}
                presenters={presenters?.[review.id]}
                isFaded={absenceOf(review) === 'left'}
                isSelected={selection?.has(review.id)}
                onSelect={selection?.toggle}
                note={noteOf?.(review)}
                turn={turnOf?.(review)}
              />
            ),
          )}
        </tbody>
      ))}
    </table>
  );
}
