import { Checkbox, NativeSelect, Stack, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from './projects.module.css';
import type { ProjectValues } from './values.ts';

const CHECKBOX = { type: 'checkbox' } as const;
const FORMATS = ['url', 'json'] as const;
const CODE = { classNames: { input: classes.paths }, spellCheck: false };

/** A project's own tests and deployment. */
export function AutomationFields({ form }: { form: UseFormReturnType<ProjectValues> }): ReactNode {
  const { tests, deploy } = form.values;
  return (
    <Stack gap="md">
      <Checkbox
        label={t('projectAutomation.tests')}
        {...form.getInputProps('tests.enabled', CHECKBOX)}
      />
      {tests.enabled && (
        <>
          <TextInput
            label={t('projectAutomation.testsUrl')}
            description={t('projectAutomation.aboutTestsUrl')}
            required
            {...CODE}
            {...form.getInputProps('tests.url')}
          />
          <Textarea
            label={t('projectAutomation.postBody')}
            autosize
            minRows={2}
            {...CODE}
            {...form.getInputProps('tests.postBody')}
          />
          <NativeSelect
            label={t('projectAutomation.postFormat')}
            data={FORMATS.map((value) => ({ value, label: t(`definitions.encodings.${value}`) }))}
            {...form.getInputProps('tests.postFormat')}
          />
        </>
      )}
      <Checkbox
        label={t('projectAutomation.deploy')}
        {...form.getInputProps('deploy.enabled', CHECKBOX)}
      />
      {deploy.enabled && (
        <TextInput
          label={t('projectAutomation.deployUrl')}
          description={t('projectAutomation.aboutDeployUrl')}
          required
          {...CODE}
          {...form.getInputProps('deploy.url')}
        />
      )}
    </Stack>
  );
}
