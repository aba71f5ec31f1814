import { TagsInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Form } from '../../../ui/Form.tsx';
import { type SettingsProps, useSettingsForm } from './use-settings-form.ts';

export function TrackersForm(props: SettingsProps): ReactNode {
  const { form, field, save } = useSettingsForm('trackers', ({ trackers }) => trackers, props);
  return (
    <Form form={form} action={t('common.save')} onSubmit={save} secondary>
      <TagsInput
        label={t('trackers.links')}
        description={t('trackers.aboutLinks')}
        splitChars={['\n']}
        spellCheck={false}
        {...field('links')}
      />
    </Form>
  );
}
