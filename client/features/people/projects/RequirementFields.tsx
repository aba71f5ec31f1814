import { Checkbox, NumberInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { pageData } from '../../../api/stores.ts';
import { ReviewersField } from '../../../ui/people/ReviewersField.tsx';
import { WorkflowPicker } from '../../automation/workflows/WorkflowPicker.tsx';
import type { ProjectValues } from './values.ts';

interface Props {
  form: UseFormReturnType<ProjectValues>;
  /** The form path of a branch's values. Without it, the fields are the project's. */
  prefix?: string;
}

export function RequirementFields({ form, prefix = '' }: Props): ReactNode {
  return (
    <>
      {pageData().config.workflow.enabled && (
        <WorkflowPicker
          none={t(prefix ? 'workflows.inherit' : 'workflows.none')}
          {...form.getInputProps(`${prefix}workflow`)}
        />
      )}
      <ReviewersField
        label={t('projects.defaultReviewers')}
        {...form.getInputProps(`${prefix}defaults`)}
      />
      <Checkbox
        label={t('projects.retain')}
        description={t('projects.aboutRetain')}
        {...form.getInputProps(`${prefix}retainDefaultReviewers`, { type: 'checkbox' })}
      />
      <NumberInput
        label={t('projects.minimumUpVotes')}
        description={t(prefix ? 'projects.aboutBranchMinimum' : 'projects.aboutMinimum')}
        min={0}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        styles={{ wrapper: { width: 96 } }}
        {...form.getInputProps(`${prefix}minimumUpVotes`)}
      />
    </>
  );
}
