import { Anchor, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportFailure } from '../../../api/notices.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import { isOnOpenParent } from './on-parent.ts';

export const LazyConflictDialog = lazyDialog(
  async () => (await import('./ConflictDialog.tsx')).ConflictDialog,
);

/** A refusal that the dialog has an answer to ends in the command to push from a clone. */
const NEEDS_RESOLVING = /run: git push /;

/** For a review that has fallen behind: one click if it merges cleanly, and else a dialog. */
export function UpdateOffer({ review }: { review: ReviewView }): ReactNode {
  const { id, drift, branch, versions } = review;
  const navigate = useNavigate();
  const [isBusy, setBusy] = useState(false);
  const [shown, show] = useState<{ refusal: string | null } | null>(null);
  if (!drift || !review.canUpdate) return null;

  async function update(): Promise<void> {
    const version = versions.length;
    setBusy(true);
    try {
      applyReviews(await call('POST /reviews/:id/rebase', { params: { id }, body: { version } }));
      await navigate(`/reviews/${id}/v${version + 1}`);
    } catch (error) {
      const { message } = asFailure(error);
      if (NEEDS_RESOLVING.test(message)) show({ refusal: message });
      else reportFailure(error);
    } finally {
      setBusy(false);
    }
  }

  return (
    <>
      {drift.count > 0 ? (
        <Anchor component="button" inherit onClick={() => show({ refusal: null })}>
          {t('update.resolve')}
        </Anchor>
      ) : (
        <Tooltip label={t('update.about')}>
          <Anchor component="button" inherit disabled={isBusy} onClick={update}>
            {isOnOpenParent(review) ? t('update.ontoParent') : t('update.ontoBranch', { branch })}
          </Anchor>
        </Tooltip>
      )}
      {shown && <LazyConflictDialog review={review} {...shown} onClose={() => show(null)} />}
    </>
  );
}
