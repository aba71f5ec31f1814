import { Button, Checkbox, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { GroupView } from '../../../../models/contracts/people/groups.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Form } from '../../../ui/Form.tsx';
import { pageOf } from '../../../ui/people/Principal.tsx';
import { PrincipalPicker } from '../../../ui/people/PrincipalPicker.tsx';
import { SaveConflict } from '../../../ui/SaveConflict.tsx';

const CHECKBOX = { type: 'checkbox' } as const;
const MAX_OWNERS = 100;

type Values = Pick<
  GroupView,
  | 'name'
  | 'description'
  | 'users'
  | 'owners'
  | 'subgroups'
  | 'emailFlags'
  | 'useMailingList'
  | 'emailAddress'
  | 'assignsInTurn'
>;

function valuesOf(group: GroupView | undefined, creator: string): Values {
  return {
    name: group?.name ?? '',
    description: group?.description ?? '',
    users: group?.users ?? [],
    owners: group?.owners ?? [creator],
    subgroups: group?.subgroups.map(asPrincipal) ?? [],
    emailFlags: group?.emailFlags ?? { reviews: false, commits: false },
    useMailingList: group?.useMailingList ?? false,
    emailAddress: group?.emailAddress ?? '',
    assignsInTurn: group?.assignsInTurn ?? false,
  };
}

function DeleteButton({ group: { id, name } }: { group: GroupView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const navigate = useNavigate();
  return (
    <>
      <Button
        variant="default"
        c="var(--bad)"
        mr="auto"
        style={{ order: -1 }}
        onClick={() => setAsking(true)}
      >
        {t('groups.delete')}
      </Button>
      {isAsking && (
        <Confirm
          title={t('groups.delete')}
          action={t('common.delete')}
          destroys
          onConfirm={() => call('DELETE /groups/:id', { params: { id } }).then(() => navigate('/'))}
          onClose={() => setAsking(false)}
        >
          {t('groups.aboutDelete', { name })}
        </Confirm>
      )}
    </>
  );
}

/** Edits a group or, without one, makes one. Either way it ends on the group's page. */
export function GroupForm({ group, onCancel }: { group?: GroupView; onCancel(): void }): ReactNode {
  const me = useUser()?.id ?? '';
  const form = useForm({ initialValues: valuesOf(group, me) });
  const [basis, setBasis] = useState(group?.revision);
  const navigate = useNavigate();

  async function save(body: Values): Promise<void> {
    const { groups } = await (group
      ? call('PATCH /groups/:id', { params: { id: group.id }, body: { ...body, revision: basis } })
      : call('POST /groups', { body }));
    for (const { id } of groups) await navigate(pageOf(asPrincipal(id)));
  }

  return (
    <Form
      form={form}
      guarded
      action={t(group ? 'common.save' : 'groups.add')}
      onSubmit={save}
      onCancel={onCancel}
      readOnly={group?.canEdit === false}
      extra={group && <DeleteButton group={group} />}
    >
      <TextInput
        label={t('projects.name')}
        required
        data-autofocus
        disabled={group?.canRename === false}
        {...form.getInputProps('name')}
      />
      <Textarea
        label={t('projects.description')}
        autosize
        minRows={2}
        {...form.getInputProps('description')}
      />
      <PrincipalPicker
        label={t('projects.owners')}
        description={t('groups.aboutOwners')}
        kind="users"
        max={MAX_OWNERS}
        {...form.getInputProps('owners')}
      />
      <PrincipalPicker
        label={t('projects.members')}
        kind="users"
        {...form.getInputProps('users')}
      />
      <PrincipalPicker
        label={t('groups.subgroups')}
        description={t('groups.aboutSubgroups')}
        kind="groups"
        exclude={group ? [asPrincipal(group.id)] : []}
        {...form.getInputProps('subgroups')}
      />
      <Checkbox
        label={t('groups.assignsInTurn')}
        description={t('groups.aboutAssigning')}
        {...form.getInputProps('assignsInTurn', CHECKBOX)}
      />
      <Checkbox
        label={t('groups.emailFlags.reviews')}
        {...form.getInputProps('emailFlags.reviews', CHECKBOX)}
      />
      <Checkbox
        label={t('groups.emailFlags.commits')}
        {...form.getInputProps('emailFlags.commits', CHECKBOX)}
      />
      <Checkbox
        label={t('groups.useMailingList')}
        {...form.getInputProps('useMailingList', CHECKBOX)}
      />
      {form.values.useMailingList && (
        <TextInput
          label={t('groups.emailAddress')}
          required
          {...form.getInputProps('emailAddress')}
        />
      )}
      {group?.canEdit && group.revision !== basis && (
        <SaveConflict
          onTakeTheirs={() => {
            form.setValues(valuesOf(group, me));
            setBasis(group.revision);
          }}
          onKeepMine={() => setBasis(group.revision)}
        />
      )}
    </Form>
  );
}
