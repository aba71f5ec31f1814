import { Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { applyEdits } from './edit-calls.ts';

interface Question<Answer> {
  title: string;
  about: string;
  action: string;
  onSubmit(answer: Answer): Promise<unknown>;
  onClose(): void;
}

/** It stays open after `onSubmit`, which may have a further question. */
export function PathDialog(props: Question<string> & { initial: string }): ReactNode {
  const { title, about, action, initial, onSubmit, onClose } = props;
  const form = useForm({ initialValues: { path: initial } });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        form={form}
        action={action}
        onCancel={onClose}
        onSubmit={({ path }) => onSubmit(path.trim())}
      >
        <TextInput
          label={t('editor.files.path')}
          description={about}
          required
          withAsterisk={false}
          spellCheck={false}
          data-autofocus
          {...form.getInputProps('path')}
        />
      </Form>
    </Dialog>
  );
}

export function ConfirmDialog({
  title,
  about,
  action,
  onSubmit,
  onClose,
}: Question<void>): ReactNode {
  const form = useForm({ initialValues: {} });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        form={form}
        action={action}
        onCancel={onClose}
        onSubmit={() => onSubmit().then(onClose)}
      >
        <Text>{about}</Text>
      </Form>
    </Dialog>
  );
}

export function DiscardDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  return (
    <ConfirmDialog
      title={t('editor.discard.title')}
      about={t('editor.discard.about')}
      action={t('editor.discard.action')}
      onSubmit={() => applyEdits(call('DELETE /edits/:id', { params: { id } }))}
      onClose={onClose}
    />
  );
}
