import { Checkbox, NativeSelect } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Preferences } from '../../../../models/contracts/reviews/reading.ts';
import { DEFAULT_PREFERENCES, DIFF_OPTIONS } from '../../../../models/rules/people/preferences.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { choosePreferences } from '../../../api/preferences.ts';
import { Form } from '../../../ui/Form.tsx';
import { formatTime } from '../../../ui/Time.tsx';
import { UndoButtons } from '../../../ui/UndoButtons.tsx';

const DISPLAYS = ['Timeago', 'Timestamp'] as const;
const EXAMPLE_AGE_SECONDS = 2 * 60 * 60;

export function PreferencesForm(props: { saved: Preferences; readOnly: boolean }): ReactNode {
  const form = useForm({ initialValues: props.saved });
  const example = formatTime(Date.now() / 1000 - EXAMPLE_AGE_SECONDS, form.values.time_display);

  async function save(values: Preferences): Promise<void> {
    await choosePreferences(values);
    form.resetDirty(values);
    reportSuccess(t('settings.saved'));
  }

  return (
    <Form
      form={form}
      action={t('common.save')}
      onSubmit={save}
      secondary
      readOnly={props.readOnly}
      extra={<UndoButtons form={form} defaults={DEFAULT_PREFERENCES} />}
    >
      {DIFF_OPTIONS.map((name) => (
        <Checkbox
          key={name}
          label={t(`diff.options.${name}`)}
          {...form.getInputProps(name, { type: 'checkbox' })}
        />
      ))}
      <NativeSelect
        label={t('settings.timeFormat')}
        description={t('settings.example', { example })}
        data={DISPLAYS.map((value) => ({ value, label: t(`settings.displays.${value}`) }))}
        {...form.getInputProps('time_display')}
      />
    </Form>
  );
}
