import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { StackEntry } from '../../../../models/contracts/reviews/rework.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { StateIcon, shownState } from '../../../ui/marks/StateMark.tsx';
import classes from './rework.module.css';

/** Scrolls only the chain, where `scrollIntoView` would move the page too. */
function centre(item: HTMLLIElement | null): void {
  const list = item?.parentElement;
  if (list) list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
}

function Entry({ review, isCurrent }: { review: StackEntry; isCurrent: boolean }): ReactNode {
  const state = shownState(review);
  const title = review.title || t('review.untitled');
  return (
    <li ref={isCurrent ? centre : undefined}>
      <Link
        to={`/reviews/${review.id}`}
        title={`${t(`review.states.${state}`)}: ${title}`}
        aria-current={isCurrent && 'page'}
      >
        <StateIcon state={state} />
        <bdi>{title}</bdi>
        <small>{review.id}</small>
      </Link>
    </li>
  );
}

/** The reviews of a stack, in the order in which they are committed. */
export function StackChain({ stack, current }: { stack: string; current: number }): ReactNode {
  const reviews = useRoom('stack', stack).data?.reviews ?? [];
  return (
    <nav className={classes.stack} aria-label={t('stack.title')}>
      {t('stack.title')}
      <ol>
        {reviews.map((review) => (
          <Entry key={review.id} review={review} isCurrent={review.id === current} />
        ))}
      </ol>
    </nav>
  );
}
