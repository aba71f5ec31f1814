import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import type { StackEntry } from '../../../../models/contracts/reviews/rework.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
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

interface Props {
  stack: string;
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

/** Whether only its place in the stack holds a review back, and all beneath it are approved. */
function isReadyWithStack(review: ReviewView, chain: readonly StackEntry[]): boolean {
  const { canSchedule, blockers, commitWhenReady, id } = review;
  const beneath = chain.slice(
    0,
    chain.findIndex((one) => one.id === id),
  );
  return (
    canSchedule &&
    commitWhenReady === null &&
    blockers.length === 1 &&
    blockers.every((one) => one.kind === 'parent' && one.status === 'open') &&
    beneath.every(({ state }) => state === 'approved')
  );
}

/** The reviews of a stack, in the order in which they are committed. */
export function StackChain({ stack, review, version }: Props): ReactNode {
  const chain = useRoom('stack', stack).data?.reviews ?? [];
  const commit = (): Promise<unknown> =>
    call('POST /reviews/:id/transitions', {
      params: { id: review.id },
      body: { transition: 'committed', version },
    }).catch(reportFailure);
  return (
    <nav className={classes.stack} aria-label={t('stack.title')}>
      {t('stack.title')}
      <ol>
        {chain.map((one) => (
          <Entry key={one.id} review={one} isCurrent={one.id === review.id} />
        ))}
      </ol>
      {isReadyWithStack(review, chain) && (
        <Anchor component="button" inherit flex="none" onClick={commit}>
          {t('commitQueue.commitStack')}
        </Anchor>
      )}
    </nav>
  );
}
