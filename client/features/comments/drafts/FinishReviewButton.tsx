import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { Verdict } from '../../../../models/contracts/comments/drafts.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { useUser } from '../../../api/session.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import { useKeys, withKey } from '../../../ui/keyboard/shortcuts.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import classes from './drafts.module.css';

const FinishDialog = lazyDialog(async () => (await import('./FinishDialog.tsx')).FinishDialog);

interface Props {
  topic: Topic;
  /** Absent for a change. */
  review?: ReviewView;
  /** The version that the user has seen. */
  version?: number;
  /** It is the page's one primary button. */
  primary?: boolean;
}

/** A reviewer always has it. On a change or on their own review, people have it to publish drafts. */
export function FinishReviewButton({ topic, review, version, primary }: Props): ReactNode {
  const user = useUser()?.id;
  const drafts = useSavedDrafts(topic);
  const [isOpen, setOpen] = useState(false);
  // It is kept outside the dialog, so that closing that to look at the code does not reset it.
  const [verdict, setVerdict] = useState<Verdict>('comment');
  const judged = review?.author === user ? undefined : review;
  const count = drafts.length;
  const isOffered = Boolean(user) && (Boolean(judged) || count > 0);
  useKeys({ finishReview: isOffered ? () => setOpen(true) : undefined });
  if (!isOffered && !isOpen) return null;

  const label = judged ? t('finish.title') : t('drafts.publish', { count });
  const showsCount = judged && count > 0;
  return (
    <>
      <Button
        variant={primary ? 'filled' : 'default'}
        className={classes.finish}
        data-drafts={count > 0 || undefined}
        aria-label={showsCount ? t('finish.withDrafts', { count }) : label}
        title={withKey(label, 'finishReview')}
        leftSection={<Send />}
        rightSection={showsCount && <span className={classes.count}>{count}</span>}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {isOpen && (
        <FinishDialog
          title={label}
          topic={topic}
          drafts={drafts}
          review={review}
          version={version}
          verdict={judged && verdict}
          onVerdict={setVerdict}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
