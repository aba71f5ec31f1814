import { NativeSelect, Switch } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { RuleName, WorkflowView } from '../../../../models/contracts/automation/workflows.ts';
import {
  GLOBAL_ID,
  RULE_NAMES,
  RULE_VALUES,
} from '../../../../models/rules/automation/workflows.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { ProjectLinks } from '../../../ui/people/ProjectLinks.tsx';
import classes from '../automation.module.css';
import { Panel } from '../Panel.tsx';
import { ShareableForm } from '../ShareableForm.tsx';
import { TestRows } from './TestRows.tsx';
import { inputOf, valuesOf, type WorkflowValues } from './values.ts';

interface RuleProps {
  name: RuleName;
  form: UseFormReturnType<WorkflowValues>;
  isGlobal: boolean;
}

function Rule({ name, form, isGlobal }: RuleProps): ReactNode {
  const label = t(`workflows.rules.${name}`);
  // `strict` does just what `approved` does, so it shows only where a program has set it.
  const hidden = form.values.rules.with_review === 'strict' ? 'approved' : 'strict';
  const values = RULE_VALUES[name].filter((value) => value !== hidden);
  return (
    <div className={classes.rule}>
      <NativeSelect
        label={label}
        data={values.map((value) => ({ value, label: t(`workflows.values.${value}`) }))}
        {...form.getInputProps(`rules.${name}`)}
      />
      {isGlobal && (
        <Switch
          label={t('workflows.enforce')}
          aria-label={t('workflows.enforceRule', { rule: label })}
          {...form.getInputProps(`enforced.${name}`, { type: 'checkbox' })}
        />
      )}
    </div>
  );
}

function AffectedProjects({ workflow: { id, isInUse } }: { workflow: WorkflowView }): ReactNode {
  const places = useDirectory().projects.flatMap((project) => {
    const branches = project.branches.filter(
      ({ workflow }) => (workflow ?? project.workflow) === id,
    );
    const uses = project.workflow === id || branches.length > 0;
    return uses ? [[project.id, branches.map((branch) => branch.id)] as const] : [];
  });
  return (
    <Panel title={t('workflows.affected')}>
      <ProjectLinks projects={Object.fromEntries(places)} />
      {places.length === 0 && <p>{t(isInUse ? 'workflows.usedPrivately' : 'workflows.unused')}</p>}
    </Panel>
  );
}

export function WorkflowForm({
  workflow,
  onClose,
}: {
  workflow?: WorkflowView;
  onClose(): void;
}): ReactNode {
  const saved = valuesOf(workflow, useUser()?.id ?? '');
  const form = useForm({ initialValues: saved });
  const isGlobal = workflow?.id === GLOBAL_ID;

  function save(values: WorkflowValues, revision: number | undefined): Promise<unknown> {
    const body = { ...inputOf(values), revision };
    return workflow
      ? call('PUT /workflows/:id', { params: { id: workflow.id }, body })
      : call('POST /workflows', { body });
  }

  return (
    <ShareableForm
      kind="workflows"
      item={workflow}
      form={form}
      saved={saved}
      onSave={save}
      onDelete={(id) => call('DELETE /workflows/:id', { params: { id } })}
      onClose={onClose}
      uses={workflow && !isGlobal && <AffectedProjects workflow={workflow} />}
    >
      <Panel title={t('workflows.rulesTitle')}>
        {isGlobal && <p>{t('workflows.aboutGlobal')}</p>}
        {RULE_NAMES.map((name) => (
          <Rule key={name} name={name} form={form} isGlobal={isGlobal} />
        ))}
        {isGlobal && (
          <PrincipalPicker
            label={t('workflows.exclusions')}
            {...form.getInputProps('exclusions')}
          />
        )}
      </Panel>
      <Panel title={t('workflows.tests.title')}>
        <TestRows
          tests={form.values.tests}
          error={form.errors.tests}
          readOnly={workflow?.canEdit === false}
          onChange={(tests) => form.setFieldValue('tests', tests)}
        />
      </Panel>
    </ShareableForm>
  );
}
