import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { GLOBAL_ID } from '../../../../models/rules/automation/workflows.ts';
import { useWorkflows } from '../use-automation.ts';

interface Props extends NativeSelectProps {
  /** What the empty choice means here. */
  none: string;
}

export function WorkflowPicker({ none, ...input }: Props): ReactNode {
  const workflows = (useWorkflows().data ?? []).filter(({ id }) => id !== GLOBAL_ID);
  const choices = workflows.map(({ id, name }) => ({ value: String(id), label: name }));
  const current = String(input.value ?? '');
  const isListed = current === '' || choices.some(({ value }) => value === current);
  const unlisted = isListed ? [] : [{ value: current, label: t('workflows.unseen') }];
  return (
    <NativeSelect
      label={t('workflows.field')}
      data={[{ value: '', label: none }, ...unlisted, ...choices]}
      {...input}
    />
  );
}
