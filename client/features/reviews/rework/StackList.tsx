import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import type { StackEntry } from '../../../../models/contracts/reviews/rework.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { TestsMark } from '../../../ui/marks/RunMark.tsx';
import { StateIcon, shownState } from '../../../ui/marks/StateMark.tsx';
import classes from './stack.module.css';

function Entry({ review, isCurrent }: { review: StackEntry; isCurrent: boolean }): ReactNode {
  const state = shownState(review);
  const title = review.title || t('review.untitled');
  return (
    <li>
      <Link
        to={`/reviews/${review.id}`}
        title={`${t(`review.states.${state}`)}: ${title}`}
        aria-current={isCurrent && 'page'}
      >
        <span role="img" aria-label={t(`review.states.${state}`)}>
          <StateIcon state={state} />
        </span>
        <bdi>{title}</bdi>
        <TestsMark status={review.testStatus} />
        <small>{review.id}</small>
      </Link>
    </li>
  );
}

interface Props {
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

function Chain({ stack, review, version }: Props & { stack: string }): ReactNode {
  const chain = useRoom('stack', stack).data?.reviews ?? [];
  const commit = (): Promise<unknown> =>
    call('POST /reviews/:id/transitions', {
      params: { id: review.id },
      body: { transition: 'committed', version },
    }).catch(reportFailure);
  return (
    <nav className={classes.stack} aria-label={t('stack.title')}>
      <h2>{t('stack.title')}</h2>
      <ol>
        {chain.map((one) => (
          <Entry key={one.id} review={one} isCurrent={one.id === review.id} />
        ))}
      </ol>
      {isReadyWithStack(review, chain) && (
        <Anchor component="button" inherit onClick={commit}>
          {t('commitQueue.commitStack')}
        </Anchor>
      )}
    </nav>
  );
}

/** The reviews of a stack, in the order in which they are committed. */
export function StackList(props: Props): ReactNode {
  const { stack } = props.review;
  return stack && <Chain stack={stack.id} {...props} />;
}
