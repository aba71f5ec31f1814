import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { useName } from '../../../api/people.ts';
import { ConfirmDialog } from './dialogs.tsx';
import { applyEdits } from './edit-calls.ts';
import classes from './editor.module.css';

/** Takes back all that an agent has changed in an edit. */
export function UndoAgent({ id, user }: { id: string; user: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const name = useName(user) ?? user;
  const label = t('editor.agent.undo', { name });
  return (
    <>
      <Button
        variant="default"
        h={26}
        className={classes.shrinks}
        aria-label={label}
        leftSection={<Undo2 />}
        onClick={() => setAsking(true)}
      >
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={label}
          about={t('editor.agent.undoAbout', { name })}
          action={t('editor.agent.undoAction')}
          onSubmit={() =>
            applyEdits(call('POST /edits/:id/undo', { params: { id }, body: { user } }))
          }
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
