import { Button } from '@mantine/core';
import { t } from 'i18next';
import { GitCommitHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { CommitList } from './CommitList.tsx';

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

export function CommitsButton({ review, version }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const count = review.versions[version - 1]?.commitCount;
  return (
    <>
      <Button
        variant="default"
        h={24}
        px={8}
        leftSection={<GitCommitHorizontal />}
        onClick={() => setOpen(true)}
      >
        {count ? t('commits.count', { count }) : t('commits.title')}
      </Button>
      {isOpen && (
        <Dialog title={t('commits.title')} wide onClose={() => setOpen(false)}>
          <CommitList review={review.id} version={version} />
        </Dialog>
      )}
    </>
  );
}
