import {
  Autocomplete,
  Checkbox,
  Group,
  MultiSelect,
  NativeSelect,
  NumberInput,
  Radio,
  TextInput,
} from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { STRATEGIES } from '../../../../models/contracts/constants.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { useTestDefinitions } from '../../automation/use-automation.ts';
import { NewTest } from './NewTest.tsx';
import classes from './rules.module.css';
import type { Values } from './values.ts';

const MAX_OPTIONS = 100;
const CHECKBOX = { type: 'checkbox' } as const;

interface Props {
  form: UseFormReturnType<Values>;
  index: number;
}

export function BranchRuleFields({
  form,
  index,
  branches,
}: Props & { branches: string[] }): ReactNode {
  const definitions = useTestDefinitions().data ?? [];
  const rule = form.values.rules[index];
  const at = `rules.${index}`;
  if (!rule) return null;
  return (
    <section className={classes.rule} aria-label={t('branchRules.ruleFor', { name: rule.branch })}>
      <div className={classes.head}>
        <Autocomplete
          label={t('branchRules.branch')}
          placeholder="release/*"
          data={branches}
          limit={MAX_OPTIONS}
          required
          autoCapitalize="none"
          {...form.getInputProps(`${at}.branch`)}
        />
        <NumberInput
          label={t('branchRules.approvals')}
          min={0}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps(`${at}.approvals`)}
        />
        <IconButton
          label={t('branchRules.remove', { name: rule.branch })}
          onClick={() => form.removeListItem('rules', index)}
        >
          <Trash2 />
        </IconButton>
      </div>
      <MultiSelect
        label={t('branchRules.tests')}
        placeholder={rule.tests.length === 0 ? t('branchRules.noTests') : undefined}
        data={definitions.map(({ id, name }) => ({ value: String(id), label: name }))}
        searchable
        hidePickedOptions
        {...form.getInputProps(`${at}.tests`)}
      />
      <NewTest onAdded={(id) => form.insertListItem(`${at}.tests`, String(id))} />
      <Checkbox label={t('branchRules.owners')} {...form.getInputProps(`${at}.owners`, CHECKBOX)} />
      <Checkbox
        label={t('branchRules.resolved')}
        {...form.getInputProps(`${at}.resolved`, CHECKBOX)}
      />
      <NativeSelect
        label={t('branchRules.strategy')}
        data={[
          { value: '', label: t('branchRules.anyStrategy') },
          ...STRATEGIES.map((value) => ({ value, label: t(`commits.names.${value}`) })),
        ]}
        {...form.getInputProps(`${at}.strategy`)}
      />
      <Radio.Group
        label={t('branchRules.bypassers.title')}
        {...form.getInputProps(`${at}.bypassers`)}
      >
        <Group mt={6}>
          <Radio value="administrators" label={t('branchRules.bypassers.administrators')} />
          <Radio value="chosen" label={t('branchRules.bypassers.chosen')} />
        </Group>
      </Radio.Group>
      {rule.bypassers === 'chosen' && (
        <PrincipalPicker
          label={t('branchRules.bypassers.label')}
          description={t('branchRules.bypassers.about')}
          {...form.getInputProps(`${at}.bypass`)}
        />
      )}
    </section>
  );
}

export function TagRuleFields({ form, index }: Props): ReactNode {
  const name = form.values.tagRules[index]?.tag ?? '';
  const at = `tagRules.${index}`;
  return (
    <section className={classes.rule} aria-label={t('branchRules.ruleFor', { name })}>
      <div className={classes.head}>
        <TextInput
          label={t('branchRules.tag')}
          placeholder="nightly-*"
          required
          autoCapitalize="none"
          {...form.getInputProps(`${at}.tag`)}
        />
        <IconButton
          label={t('branchRules.remove', { name })}
          onClick={() => form.removeListItem('tagRules', index)}
        >
          <Trash2 />
        </IconButton>
      </div>
      <PrincipalPicker
        label={t('branchRules.movers')}
        required
        {...form.getInputProps(`${at}.movers`)}
      />
    </section>
  );
}
