import { Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { SavedView } from '../../../../../models/contracts/reviews/views.ts';
import { call } from '../../../../api/call.ts';
import { reportFailure } from '../../../../api/notices.ts';
import { Dialog } from '../../../../ui/Dialog.tsx';
import { Form } from '../../../../ui/Form.tsx';

interface Props {
  /** It has no id until it is saved. */
  view: Pick<SavedView, 'search' | 'tab'> & Partial<SavedView>;
  onClose(): void;
}

export function ViewDialog({ view: { id, name = '', ...list }, onClose }: Props): ReactNode {
  const form = useForm({ initialValues: { name } });

  async function save(body: { name: string }): Promise<void> {
    if (id) await call('PATCH /views/:id', { params: { id }, body });
    else await call('POST /views', { body: { ...list, ...body } });
    onClose();
  }

  const remove = id && (
    <Button
      variant="default"
      c="var(--bad)"
      onClick={() => call('DELETE /views/:id', { params: { id } }).then(onClose, reportFailure)}
    >
      {t('common.delete')}
    </Button>
  );
  return (
    <Dialog title={t(id ? 'views.edit' : 'views.save')} onClose={onClose}>
      <Form form={form} action={t('common.save')} onSubmit={save} onCancel={onClose} extra={remove}>
        <TextInput
          label={t('views.name')}
          description={t('views.about')}
          required
          data-autofocus
          {...form.getInputProps('name')}
        />
      </Form>
    </Dialog>
  );
}
