import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { CalledOff } from '../../../models/contracts/reviews/readiness.ts';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { call } from '../../api/call.ts';
import { nameOf, useName, useNamesOf } from '../../api/people.ts';
import { act } from '../../sync/review-view.ts';
import { Time } from '../../ui/Time.tsx';

function Waiting({ user }: { user: string }): ReactNode {
  return `${t('autoCommit.waiting', { name: useName(user) ?? user })} `;
}

function CancelButton({ by, time, reason }: CalledOff): ReactNode {
  useNamesOf(by ? [by] : []);
  return (
    <span>
      {t(`autoCommit.calledOff.${reason}`, { name: by ? nameOf(by) : t('product') })} (
      <Time at={time} />){' '}
    </span>
  );
}

export function askToCommit(id: number, version: number): void {
  act(call('POST /reviews/:id/autocommit', { params: { id }, body: { version } }));
}

/** Offers to commit once the requirements are met. `version` is the one on screen. */
export function CommitWhenReady({
  review,
  version,
  asks,
}: {
  review: ReviewView;
  version: number;
  /** False where another button already makes the offer. */
  asks: boolean;
}): ReactNode {
  const { id, commitWhenReady: user, commitCalledOff, canSchedule, blockers } = review;
  const toggle = (): void =>
    user
      ? act(call('DELETE /reviews/:id/autocommit', { params: { id } }))
      : askToCommit(id, version);
  return (
    <>
      {user && <Waiting user={user} />}
      {commitCalledOff && <CancelButton {...commitCalledOff} />}
      {canSchedule && (user || (asks && blockers.length > 0)) && (
        <Anchor component="button" inherit onClick={toggle}>
          {t(user ? 'autoCommit.callOff' : 'autoCommit.ask')}
        </Anchor>
      )}
    </>
  );
}
