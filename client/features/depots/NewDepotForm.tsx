import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { depotNameFor } from '../../../models/rules/depot-path.ts';
import { call } from '../../api/call.ts';
import { Form } from '../../ui/Form.tsx';

export function NewDepotForm({ onClose }: { onClose?(): void }): ReactNode {
  const form = useForm({ initialValues: { source: '', name: '' } });
  const { source, name } = form.values;

  function changeSource(typed: string): void {
    // The name follows the source until someone types another.
    const follows = name === depotNameFor(source);
    form.setValues({ source: typed, name: follows ? depotNameFor(typed) : name });
  }

  async function create(): Promise<void> {
    await call('POST /depots', { body: { name, source: source.trim() } });
    onClose?.();
  }

  return (
    <Form
      form={form}
      action={t(source.trim() ? 'depots.import' : 'depots.createEmpty')}
      onSubmit={create}
      onCancel={onClose}
    >
      <TextInput
        label={t('depots.source')}
        description={t('depots.aboutSource')}
        placeholder={t('depots.sourcePlaceholder')}
        autoCapitalize="none"
        data-autofocus
        {...form.getInputProps('source')}
        onChange={(event) => changeSource(event.currentTarget.value)}
      />
      <TextInput
        label={t('depots.name')}
        autoCapitalize="none"
        required
        {...form.getInputProps('name')}
      />
    </Form>
  );
}
