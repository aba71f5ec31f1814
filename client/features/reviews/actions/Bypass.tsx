import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { CommitStatus, ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import { Problem } from '../../../ui/States.tsx';

interface Props {
  review: ReviewView;
  /** The version that the user has seen. */
  version: number;
}

const BypassDialog = lazyDialog(async () => (await import('./BypassDialog.tsx')).BypassDialog);

export function BypassOffer(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {props.review.canBypass && (
        <Anchor component="button" inherit c="dimmed" onClick={() => setOpen(true)}>
          {t('branchRules.bypass.offer')}
        </Anchor>
      )}
      {isOpen && <BypassDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

export function BypassNote({
  status: { committer, bypass = '' },
}: {
  status: CommitStatus;
}): ReactNode {
  useNamesOf([committer]);
  return (
    <Problem>{t('branchRules.bypass.done', { name: nameOf(committer), reason: bypass })}</Problem>
  );
}
