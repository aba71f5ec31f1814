import { TagsInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Form } from '../../../ui/Form.tsx';
import { type SettingsProps, useSettingsForm } from './use-settings-form.ts';

export function AllowListForm(props: SettingsProps): ReactNode {
  const { form, field, save } = useSettingsForm('outbound', ({ outbound }) => outbound, props);
  return (
    <Form form={form} action={t('common.save')} onSubmit={save} secondary>
      <TagsInput
        label={t('outbound.allow')}
        description={t('outbound.aboutAllow')}
        splitChars={[',', ' ', '\n']}
        spellCheck={false}
        {...field('allow')}
      />
    </Form>
  );
}
