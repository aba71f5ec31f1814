import { Button, Checkbox, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { ProjectEdit, ProjectView } from '../../../../models/contracts/people/projects.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Section } from '../../../ui/Page.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { SaveConflict } from '../../../ui/SaveConflict.tsx';
import { Problem } from '../../../ui/States.tsx';
import { ReleaseAllButton } from '../../reviews/privacy/Release.tsx';
import { AutomationFields } from './AutomationFields.tsx';
import { BranchFields } from './BranchFields.tsx';
import classes from './projects.module.css';
import { RequirementFields } from './RequirementFields.tsx';
import { editOf, NAME_RULES, type ProjectValues, valuesOf, warningsFor } from './values.ts';

const EMAIL_FLAGS = ['review_email_project_members', 'change_email_project_users'] as const;
const CHECKBOX = { type: 'checkbox' } as const;

function Exposure({ id }: { id: string }): ReactNode {
  const { revision } = useDirectory();
  const depots =
    useCall('GET /projects/:id/exposure', { params: { id } }, revision).data?.depots ?? [];
  if (depots.length === 0) return null;
  return (
    <Problem>{t('projects.exposure', { count: depots.length, depots: depots.join(', ') })}</Problem>
  );
}

function DeleteButton({ project: { id, name } }: { project: ProjectView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const navigate = useNavigate();
  return (
    <>
      <Button variant="default" ml="auto" c="var(--bad)" onClick={() => setAsking(true)}>
        {t('projects.delete')}
      </Button>
      {isAsking && (
        <Confirm
          title={t('projects.delete')}
          action={t('common.delete')}
          destroys
          onConfirm={() =>
            call('DELETE /projects/:id', { params: { id } }).then(() => navigate('/projects'))
          }
          onClose={() => setAsking(false)}
        >
          {t('projects.aboutDelete', { name })}
        </Confirm>
      )}
    </>
  );
}

async function countHidden(id: string, edit: ProjectEdit): Promise<number> {
  return (await call('POST /privacy/preview', { body: { ...edit, id } })).hiddenReviews;
}

interface Question {
  warnings: string[];
  answer(goesAhead: boolean): void;
}

export function ProjectSettings({ project }: { project: ProjectView }): ReactNode {
  const form = useForm({ initialValues: valuesOf(project) });
  const [basis, setBasis] = useState(project.revision);
  const [isSaving, setSaving] = useState(false);
  const [question, setQuestion] = useState<Question | null>(null);
  const user = useUser();
  const ownGroups = useDirectory().groups.filter(({ isMember }) => isMember);

  function adopt(saved: ProjectView): void {
    form.setValues(valuesOf(saved));
    setBasis(saved.revision);
  }

  async function save(values: ProjectValues): Promise<void> {
    const edit = editOf(values);
    const selves = [user?.id ?? '', ...ownGroups.map(({ id }) => asPrincipal(id))];
    const shutOut = user?.isAdmin ? [] : warningsFor(edit, selves);
    const count = edit.private ? await countHidden(project.id, edit) : 0;
    const warnings = [
      ...shutOut.map((warning) => t(`projects.warnings.${warning}`)),
      ...(count > 0 ? [t('privacy.hides', { count })] : []),
    ];
    if (warnings.length > 0 && !(await new Promise((answer) => setQuestion({ warnings, answer }))))
      return;

    setSaving(true);
    const input = { params: { id: project.id }, body: { ...edit, revision: basis } };
    const { projects } = await call('PATCH /projects/:id', input).finally(() => setSaving(false));
    // Hiding existing reviews takes a while, and what was typed meanwhile stays.
    const isUntouched = JSON.stringify(form.getValues()) === JSON.stringify(values);
    projects.forEach(isUntouched ? adopt : ({ revision }): void => setBasis(revision));
    reportSuccess(t('projects.saved'));
  }

  return (
    <div className={classes.settings}>
      <Form
        form={form}
        guarded
        action={t('common.save')}
        onSubmit={save}
        readOnly={!project.canEdit}
        extra={<DeleteButton project={project} />}
      >
        <Section
          title={t('projects.general')}
          about={t(project.canEdit ? 'projects.about' : 'projects.viewOnly')}
        >
          <Stack gap="md">
            <TextInput
              label={t('projects.name')}
              disabled={!project.canRename}
              {...NAME_RULES}
              {...form.getInputProps('name')}
            />
            <Textarea
              label={t('projects.description')}
              autosize
              minRows={2}
              {...form.getInputProps('description')}
            />
          </Stack>
        </Section>
        <Section title={t('projects.people')} about={t('projects.aboutPeople')}>
          <Stack gap="md">
            <PrincipalPicker
              label={t('projects.members')}
              required
              {...form.getInputProps('members')}
            />
            <Checkbox
              label={t('projects.hasOwners')}
              {...form.getInputProps('hasOwners', CHECKBOX)}
            />
            {form.values.hasOwners && (
              <PrincipalPicker
                label={t('projects.owners')}
                kind="users"
                required
                {...form.getInputProps('owners')}
              />
            )}
            <Checkbox
              label={t('projects.private')}
              description={t('projects.aboutPrivate')}
              {...form.getInputProps('private', CHECKBOX)}
            />
            {form.values.private && <Exposure id={project.id} />}
            {project.private && !form.values.private && (
              <Text size="sm">{t('privacy.staysPrivate')}</Text>
            )}
            {project.canRelease && <ReleaseAllButton project={project} />}
          </Stack>
        </Section>
        <Section title={t('projects.branches')} about={t('projects.aboutBranches')}>
          <BranchFields form={form} isLocked={!project.canEditBranches} />
        </Section>
        <Section title={t('reviews.title')} about={t('projects.aboutDemands')}>
          <Stack gap="md">
            <RequirementFields form={form} />
          </Stack>
        </Section>
        <Section title={t('jobs.title')} about={t('jobs.aboutView')}>
          <TextInput
            label={t('jobs.view')}
            placeholder={t('jobs.viewExample')}
            spellCheck={false}
            {...form.getInputProps('jobview')}
          />
        </Section>
        {project.canEdit && (
          <Section title={t('projectAutomation.title')} about={t('projectAutomation.about')}>
            <AutomationFields form={form} />
          </Section>
        )}
        <Section title={t('projects.mail')} about={t('projects.aboutMail')}>
          <Stack gap="md">
            {EMAIL_FLAGS.map((flag) => (
              <Checkbox
                key={flag}
                label={t(`projects.emailFlags.${flag}`)}
                {...form.getInputProps(`emailFlags.${flag}`, CHECKBOX)}
              />
            ))}
          </Stack>
        </Section>
        {project.revision > basis && !isSaving && project.canEdit && (
          <SaveConflict
            onTakeTheirs={() => adopt(project)}
            onKeepMine={() => setBasis(project.revision)}
          />
        )}
      </Form>
      {question && (
        <Confirm
          title={t('projects.warningTitle')}
          action={t('common.continue')}
          onConfirm={() => question.answer(true)}
          onClose={() => {
            question.answer(false);
            setQuestion(null);
          }}
        >
          {question.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Confirm>
      )}
    </div>
  );
}
