import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { HostKind } from '../../../../models/contracts/repositories/depots.ts';
import { depotNameFor } from '../../../../models/rules/repositories/depot-path.ts';
import { isSshAddress } from '../../../../models/rules/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { Form } from '../../../ui/Form.tsx';
import { SignInFields } from '../mirrors/SignInFields.tsx';
import { BLANK_HOST, HostFields, HostKindField, parseAccounts } from './HostFields.tsx';

const ON_GITHUB = /^\s*https:\/\/(www\.)?github\.com\//i;

export function NewDepotForm({ onClose }: { onClose?(): void }): ReactNode {
  const form = useForm({
    initialValues: {
      url: '',
      name: '',
      keeps: false,
      needsReview: true,
      username: '',
      password: '',
      kind: '' as HostKind | '',
      ...BLANK_HOST,
    },
  });
  const { url, name, keeps, needsReview, username, password, token } = form.values;
  const source = url.trim();
  const isOnWeb = /^https?:\/\//i.test(source);
  const kind = isOnWeb && !keeps && form.values.kind;
  const canMirror = isOnWeb || isSshAddress(source);
  const isMirror = canMirror && keeps;
  const action = source ? 'depots.import' : 'depots.createEmpty';

  function changeSource(typed: string): void {
    // The name follows the source until someone types another.
    const follows = name === depotNameFor(url);
    form.setValues({ url: typed, name: follows ? depotNameFor(typed) : name });
    if (ON_GITHUB.test(typed) && !ON_GITHUB.test(url)) form.setFieldValue('kind', 'github');
  }

  async function create(): Promise<void> {
    const accounts = parseAccounts(form.values.accounts);
    if (kind)
      await call('POST /imports', { body: { name, url, kind, token, accounts, needsReview } });
    else if (isMirror)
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
      {isOnWeb && !keeps && <HostKindField form={form} />}
      {kind && <HostFields form={form} />}
      <Checkbox
        label={t('branchRules.forNewDepot')}
        description={t('branchRules.aboutNewDepot')}
        {...form.getInputProps('needsReview', { type: 'checkbox' })}
      />
    </Form>
  );
}
