import { Button } from '@mantine/core';
import { t } from 'i18next';
import { GitCommitHorizontal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';

const CommitsDialog = lazyDialog(async () => (await import('./CommitsDialog.tsx')).CommitsDialog);

interface Props {
  review: ReviewView;
  /** The one on screen. */
  version: number;
}

export function CommitsButton({ review, version }: Props): ReactNode {
  // The list closes when one of its links is followed.
  const { key } = useLocation();
  const [openAt, setOpenAt] = useState<string | null>(null);
  const count = review.versions[version - 1]?.commitCount;
  return (
    <>
      <Button
        variant="default"
        h={24}
        px={8}
        leftSection={<GitCommitHorizontal />}
        onClick={() => setOpenAt(key)}
      >
        {count ? t('commits.count', { count }) : t('commits.title')}
      </Button>
      {openAt === key && (
        <CommitsDialog review={review.id} version={version} onClose={() => setOpenAt(null)} />
      )}
    </>
  );
}
