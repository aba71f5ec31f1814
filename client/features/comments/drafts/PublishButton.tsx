import { Button } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from './drafts.module.css';
import { PublishDialog, type PublishValues, type VoteTarget } from './PublishDialog.tsx';

/** There for as long as the user has saved drafts on the topic. */
export function PublishButton({
  topic,
  voteTarget,
}: {
  topic: Topic;
  voteTarget?: VoteTarget;
}): ReactNode {
  const drafts = useSavedDrafts(topic);
  const [isOpen, setOpen] = useState(false);
  // The form lives outside the dialog, so closing that to look at the code loses no text.
  const form = useForm<PublishValues>({ initialValues: { summary: '', choice: 'none' } });
  const [first] = drafts;
  if (!first) {
    if (isOpen) setOpen(false);
    return null;
  }

  return (
    <>
      <Button
        variant="default"
        className={classes.publish}
        leftSection={<Send />}
        onClick={() => setOpen(true)}
      >
        {t('drafts.publish', { count: drafts.length })}
      </Button>
      {isOpen && (
        <PublishDialog
          topic={topic}
          user={first.user}
          drafts={drafts}
          voteTarget={voteTarget}
          form={form}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
