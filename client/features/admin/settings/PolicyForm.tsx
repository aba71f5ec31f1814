import { Checkbox, Group, NativeSelect } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Form } from '../../../ui/Form.tsx';
import { type SettingsProps, useSettingsForm } from './use-settings-form.ts';

const SWITCHES = [
  'disable_self_approve',
  'disable_approve_when_tasks_open',
  'unapprove_modified',
  'disable_commit',
  'commit_credit_author',
  'allow_author_change',
  'allow_author_obliterate',
  'sync_descriptions',
  'expand_group_reviewers',
] as const;
const MODERATIONS = ['any', 'each'] as const;
const END_STATES = [
  'needsReview',
  'needsRevision',
  'approved',
  'approved:commit',
  'rejected',
  'archived',
] as const;

export function PolicyForm(props: SettingsProps): ReactNode {
  const { form, field, save } = useSettingsForm('reviews', ({ reviews }) => reviews, props);
  return (
    <Form form={form} action={t('common.save')} onSubmit={save} secondary>
      {SWITCHES.map((name) => (
        <Checkbox key={name} label={t(`policy.switches.${name}`)} {...field(name, 'checkbox')} />
      ))}
      <NativeSelect
        label={t('policy.moderation')}
        data={MODERATIONS.map((value) => ({ value, label: t(`policy.moderations.${value}`) }))}
        {...field('moderator_approval')}
      />
      <Checkbox.Group
        label={t('policy.endStates')}
        description={t('policy.aboutEndStates')}
        {...field('end_states')}
      >
        <Group mt={8}>
          {END_STATES.map((value) => (
            <Checkbox key={value} value={value} label={t(`review.states.${value}`)} />
          ))}
        </Group>
      </Checkbox.Group>
    </Form>
  );
}
