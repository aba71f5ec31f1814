import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { refreshReview } from '../../../sync/review-view.ts';

/** Why an approval does not count yet. The author can make it count from here. */
export function Acceptance({ review, writer }: { review: ReviewView; writer: string }): ReactNode {
  const { id, author, versions } = review;
  const isAuthor = useUser()?.id === author;
  useNamesOf([writer]);
  const accept = (): Promise<unknown> =>
    call('POST /reviews/:id/vote', {
      params: { id },
      body: { vote: 'up', version: versions.length },
    }).then(() => refreshReview(id), reportFailure);
  return (
    <small>
      {t('branchRules.unaccepted', { name: nameOf(writer) })}{' '}
      {isAuthor && (
        <Anchor component="button" inherit onClick={accept}>
          {t('branchRules.accept', { version: versions.length })}
        </Anchor>
      )}
    </small>
  );
}
