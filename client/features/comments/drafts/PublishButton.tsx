import { Button } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import classes from './drafts.module.css';
import { type Ballot, PublishDialog, type Verdict } from './PublishDialog.tsx';

/** There for as long as the user has saved drafts on the topic. */
export function PublishButton({ topic, ballot }: { topic: Topic; ballot?: Ballot }): ReactNode {
  const drafts = useSavedDrafts(topic);
  const [isOpen, setOpen] = useState(false);
  // Out here, so that closing the dialog to look at the code again loses no text.
  const form = useForm<Verdict>({ initialValues: { summary: '', choice: 'none' } });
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
          ballot={ballot}
          form={form}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
