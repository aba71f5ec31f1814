import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../models/contracts/reviews/reviews.ts';
import { call } from '../../api/call.ts';
import { useName } from '../../api/people.ts';
import { act } from '../review/review-view.ts';

function Waiting({ user }: { user: string }): ReactNode {
  return `${t('autoCommit.waiting', { name: useName(user) ?? user })} `;
}

/** After the sentence that says what a review still needs. `version` is the one on screen. */
export function CommitWhenReady({
  review,
  version,
}: {
  review: ReviewView;
  version: number;
}): ReactNode {
  const { id, commitWhenReady: user, canSchedule, blockers } = review;
  const toggle = (): void =>
    act(
      user
        ? call('DELETE /reviews/:id/autocommit', { params: { id } })
        : call('POST /reviews/:id/autocommit', { params: { id }, body: { version } }),
    );
  return (
    <>
      {user && <Waiting user={user} />}
      {canSchedule && (user || blockers.length > 0) && (
        <Anchor component="button" inherit onClick={toggle}>
          {t(user ? 'autoCommit.callOff' : 'autoCommit.ask')}
        </Anchor>
      )}
    </>
  );
}
