import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { NAME_RULES } from './values.ts';

export function AddProject({ user, onClose }: { user: string; onClose(): void }): ReactNode {
  const form = useForm({ initialValues: { name: '', members: [user], private: false } });
  const navigate = useNavigate();

  async function create(body: typeof form.values): Promise<void> {
    const [project] = (await call('POST /projects', { body })).projects;
    if (project) await navigate(projectPath(project.id, 'settings'));
  }

  return (
    <Dialog title={t('projects.add')} onClose={onClose}>
      <Form form={form} guarded action={t('projects.add')} onSubmit={create} onCancel={onClose}>
        <TextInput
          label={t('projects.name')}
          data-autofocus
          {...NAME_RULES}
          {...form.getInputProps('name')}
        />
        <PrincipalPicker
          label={t('projects.members')}
          required
          {...form.getInputProps('members')}
        />
        <Checkbox
          label={t('projects.private')}
          description={t('projects.aboutPrivate')}
          {...form.getInputProps('private', { type: 'checkbox' })}
        />
      </Form>
    </Dialog>
  );
}
