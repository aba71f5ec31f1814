import { Button, Checkbox, Group, Stack, Textarea, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { ChevronDown, ChevronRight, Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { newRequestKey } from '../../../api/call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { PathWarnings } from './PathWarnings.tsx';
import classes from './projects.module.css';
import { RequirementFields } from './RequirementFields.tsx';
import { type BranchValues, blankBranch, likelyBranch, type ProjectValues } from './values.ts';

type ProjectForm = UseFormReturnType<ProjectValues>;

function isIncomplete({ name, paths, isModerated, moderators }: BranchValues): boolean {
  return name.trim() === '' || paths.trim() === '' || (isModerated && moderators.length === 0);
}

function Subform({ form, index }: { form: ProjectForm; index: number }): ReactNode {
  const prefix = `branches.${index}.`;
  return (
    <>
      <TextInput
        label={t('projects.branchName')}
        required
        {...form.getInputProps(`${prefix}name`)}
      />
      <Textarea
        label={t('projects.paths')}
        description={t('projects.aboutPaths')}
        placeholder={t('projects.examplePaths')}
        classNames={{ input: classes.paths }}
        required
        autosize
        minRows={2}
        spellCheck={false}
        {...form.getInputProps(`${prefix}paths`)}
      />
      <PathWarnings paths={form.values.branches[index]?.paths ?? ''} />
      <Checkbox
        label={t('projects.isModerated')}
        {...form.getInputProps(`${prefix}isModerated`, { type: 'checkbox' })}
      />
      {form.values.branches[index]?.isModerated && (
        <PrincipalPicker
          label={t('projects.moderators')}
          required
          {...form.getInputProps(`${prefix}moderators`)}
        />
      )}
      <RequirementFields form={form} prefix={prefix} />
    </>
  );
}

/** The project's branches. One is expanded at a time, or all of them if the form is read-only. */
export function BranchFields({
  form,
  isLocked,
}: {
  form: ProjectForm;
  isLocked: boolean;
}): ReactNode {
  const { branches } = form.values;
  const depots = useRoom('depots').data?.depots ?? [];
  const [chosen, setChosen] = useState<string | null>(null);
  const refusedAt = Object.keys(form.errors).map((path) => /^branches\.(\d+)/.exec(path)?.[1]);
  const refused = branches.find((_, index) => refusedAt.includes(String(index)));
  const open = refused?.key ?? chosen;

  /** A branch that is collapsed without a name is removed. */
  function show(key: string | null, added: BranchValues[] = []): void {
    form.clearErrors();
    form.setFieldValue('branches', [
      ...branches.filter(({ name }) => name.trim() !== ''),
      ...added,
    ]);
    setChosen(key);
  }

  function add(): void {
    const isFirst = branches.every(({ name }) => name.trim() === '');
    const start = isFirst ? likelyBranch(form.values.name, depots) : {};
    const branch = { ...blankBranch(newRequestKey()), ...start };
    show(branch.key, [branch]);
  }

  return (
    <fieldset className={classes.branches} disabled={isLocked}>
      {branches.map((branch, index) => {
        const isOpen = isLocked || branch.key === open;
        const isBad = branch === refused || (!isOpen && isIncomplete(branch));
        return (
          <section key={branch.key} className={classes.branch} data-invalid={isBad || undefined}>
            <button
              type="button"
              aria-expanded={isOpen}
              onClick={() => show(isOpen ? null : branch.key)}
            >
              {isOpen ? <ChevronDown /> : <ChevronRight />}
              <bdi>{branch.name.trim() || t('projects.newBranch')}</bdi>
              {isBad && <TriangleAlert role="img" aria-label={t('projects.branchIsInvalid')} />}
            </button>
            {/* A closed one stays in the form, so that what it lacks keeps Save disabled. */}
            <Stack
              gap="md"
              p="sm"
              display={isOpen ? undefined : 'none'}
              onFocus={() => setChosen(branch.key)}
            >
              <Subform form={form} index={index} />
              {!isLocked && (
                <Group justify="end">
                  <Button variant="default" onClick={() => form.removeListItem('branches', index)}>
                    {t('projects.removeBranch')}
                  </Button>
                </Group>
              )}
            </Stack>
          </section>
        );
      })}
      {!isLocked && (
        <Button variant="default" leftSection={<Plus />} w="fit-content" onClick={add}>
          {t('projects.addBranch')}
        </Button>
      )}
    </fieldset>
  );
}
