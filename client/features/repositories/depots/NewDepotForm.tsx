import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { depotNameFor } from '../../../../models/rules/repositories/depot-path.ts';
import { isSshAddress } from '../../../../models/rules/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { Form } from '../../../ui/Form.tsx';
import { SignInFields } from '../mirrors/SignInFields.tsx';

export function NewDepotForm({ onClose }: { onClose?(): void }): ReactNode {
  const form = useForm({
    initialValues: {
      url: '',
      name: '',
      keeps: false,
      needsReview: true,
      username: '',
      password: '',
    },
  });
  const { url, name, keeps, needsReview, username, password } = form.values;
  const source = url.trim();
  const canMirror = /^https?:\/\//i.test(source) || isSshAddress(source);
  const isMirror = canMirror && keeps;
  const action = source ? 'depots.import' : 'depots.createEmpty';

  function changeSource(typed: string): void {
    // The name follows the source until someone types another.
    const follows = name === depotNameFor(url);
    form.setValues({ url: typed, name: follows ? depotNameFor(typed) : name });
  }

  async function create(): Promise<void> {
    if (isMirror)
      await call('POST /mirrors', { body: { name, url, username, password, needsReview } });
    else await call('POST /depots', { body: { name, source, needsReview } });
    onClose?.();
  }

  return (
    <Form
      form={form}
      action={t(isMirror ? 'mirrors.create' : action)}
      onSubmit={create}
      onCancel={onClose}
    >
      <TextInput
        label={t('depots.source')}
        description={t('depots.aboutSource')}
        placeholder={t('depots.sourcePlaceholder')}
        autoCapitalize="none"
        data-autofocus
        {...form.getInputProps('url')}
        onChange={(event) => changeSource(event.currentTarget.value)}
      />
      <TextInput
        label={t('depots.name')}
        autoCapitalize="none"
        required
        {...form.getInputProps('name')}
      />
      {canMirror && (
        <Checkbox
          label={t('mirrors.keep')}
          description={t('mirrors.about')}
          {...form.getInputProps('keeps', { type: 'checkbox' })}
        />
      )}
      {isMirror && <SignInFields form={form} url={url} depot={name} />}
      <Checkbox
        label={t('branchRules.forNewDepot')}
        description={t('branchRules.aboutNewDepot')}
        {...form.getInputProps('needsReview', { type: 'checkbox' })}
      />
    </Form>
  );
}
