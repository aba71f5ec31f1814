import { Select, TagsInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';

const MAX_OPTIONS = 100;

export function BranchesDialog({
  depot,
  onClose,
}: {
  depot: DepotView;
  onClose(): void;
}): ReactNode {
  const { name, defaultBranch, protectedBranches } = depot;
  const listed = useCall('GET /depots/:name/branches', { params: { name } }).data?.branches ?? [];
  const branches = [...new Set([defaultBranch, ...listed.map((branch) => branch.name)])];
  const form = useForm({ initialValues: { defaultBranch, protectedBranches } });

  function changeDefault(branch: string | null): void {
    if (branch === null) return;
    // A default branch is protected unless someone says otherwise.
    form.setValues((values) => ({
      defaultBranch: branch,
      protectedBranches: [...new Set([...(values.protectedBranches ?? []), branch])],
    }));
  }

  return (
    <Dialog title={t('depots.branchesOf', { name })} onClose={onClose}>
      <Form
        form={form}
        action={t('common.save')}
        onSubmit={(body) => call('PATCH /depots/:name', { params: { name }, body }).then(onClose)}
        onCancel={onClose}
      >
        <Select
          label={t('depots.defaultBranch')}
          description={t('depots.aboutDefaultBranch')}
          data={branches}
          limit={MAX_OPTIONS}
          searchable
          allowDeselect={false}
          {...form.getInputProps('defaultBranch')}
          onChange={changeDefault}
        />
        <TagsInput
          label={t('depots.protectedBranches')}
          description={t('depots.aboutProtectedBranches')}
          data={branches}
          limit={MAX_OPTIONS}
          {...form.getInputProps('protectedBranches')}
        />
      </Form>
    </Dialog>
  );
}
