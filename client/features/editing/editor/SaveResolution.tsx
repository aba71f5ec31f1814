import { Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { call } from '../../../api/call.ts';
import { readAfterWrite } from '../../../api/queries.ts';
import { useUser } from '../../../api/session.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { Away } from './Away.tsx';
import { applyEdits } from './edit-calls.ts';
import { useDisconnectedUsers } from './use-disconnected.ts';

interface Props {
  edit: SharedEdit;
  session: EditSession;
  onClose(): void;
}

/** The commits have their messages already, so there is nothing to fill in. */
export function SaveResolution({ edit, session, onClose }: Props): ReactNode {
  const { id, base, review, branch, resolution } = edit;
  const form = useForm({ initialValues: {} });
  const me = useUser()?.id;
  const dropped = useDisconnectedUsers(edit, session).filter((user) => user !== me);
  const step = resolution?.step;
  const kind = review === null ? 'review' : step && step.number < step.count ? 'step' : 'version';
  const reload = (): Promise<SharedEdit[]> =>
    applyEdits(readAfterWrite('GET /edits/:id', { params: { id } }));

  async function save(): Promise<void> {
    session.tell({ saving: true });
    try {
      const body = { action: 'shelve', snapshot: snapshotOf(session.doc) } as const;
      await call('POST /edits/:id/save', { params: { id }, body });
      await reload();
    } catch (error) {
      // A new base means that this conflict is done, and the editor now shows the next.
      if ((await reload())[0]?.base === base) throw error;
    } finally {
      session.tell({ saving: false });
    }
    onClose();
  }

  return (
    <Dialog title={t('editor.resolution.save.title')} onClose={onClose}>
      <Form
        form={form}
        action={t(`editor.resolution.save.${kind}.action`)}
        onSubmit={save}
        onCancel={onClose}
      >
        {dropped.map((user) => (
          <Away key={user} user={user} />
        ))}
        <Text size="sm">
          {t(`editor.resolution.save.${kind}.about`, { review: review ?? 0, branch })}
        </Text>
      </Form>
    </Dialog>
  );
}
