import { Button, Checkbox, Group, Stack, Textarea, TextInput, Tooltip } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Shareable } from '../../../models/contracts/automation/test-definitions.ts';
import { GLOBAL_ID } from '../../../models/rules/automation/workflows.ts';
import { reportSuccess } from '../../api/notices.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Form } from '../../ui/Form.tsx';
import { PrincipalPicker } from '../../ui/people/PrincipalPicker.tsx';
import { SaveConflict } from '../../ui/SaveConflict.tsx';
import type { Owned, ShareableKind } from './ShareablePage.tsx';

const MAX_OWNERS = 100;
const NAME_LENGTHS = { workflows: 200, definitions: 32 };

export type SharedValues = Pick<Shareable, 'name' | 'description' | 'owners' | 'shared'>;

export function sharedValues(item: Shareable | undefined, maker: string): SharedValues {
  const { name = '', description = '', owners = [maker], shared = false } = item ?? {};
  return { name, description, owners, shared };
}

interface Props<Values> {
  kind: ShareableKind;
  item: Owned | undefined;
  form: UseFormReturnType<Values>;
  /** The stored values, which replace the form's after a save conflict. */
  saved: Values;
  onSave(values: Values, revision: number | undefined): Promise<unknown>;
  onDelete(id: number): Promise<unknown>;
  onClose(): void;
  /** What uses it. */
  uses: ReactNode;
  children: ReactNode;
}

type DeleteProps = Pick<Props<unknown>, 'kind' | 'onDelete' | 'onClose'> & { item: Owned };

function DeleteButton({ kind, item, onDelete, onClose }: DeleteProps): ReactNode {
  const [isAsking, setAsking] = useState(false);

  async function remove(): Promise<void> {
    await onDelete(item.id);
    reportSuccess(t(`${kind}.deleted`));
    onClose();
  }

  return (
    <>
      <Tooltip label={t(`${kind}.aboutDelete`)}>
        <span style={{ order: -1, marginRight: 'auto' }}>
          <Button
            variant="default"
            c={item.isInUse ? undefined : 'var(--bad)'}
            disabled={item.isInUse}
            onClick={() => setAsking(true)}
          >
            {t('common.delete')}
          </Button>
        </span>
      </Tooltip>
      {isAsking && (
        <Confirm
          title={item.name}
          action={t('common.delete')}
          destroys
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          {t(`${kind}.confirmDelete`)}
        </Confirm>
      )}
    </>
  );
}

/** The fields and buttons that workflows and test definitions have alike. */
export function ShareableForm<Values extends SharedValues>(props: Props<Values>): ReactNode {
  const { kind, item, form, saved, onSave, onClose, uses, children } = props;
  const [basis, setBasis] = useState(item?.revision);
  const [isSaving, setSaving] = useState(false);
  const isGlobal = item?.id === GLOBAL_ID;
  const readOnly = item?.canEdit === false;

  async function save(values: Values): Promise<void> {
    setSaving(true);
    await onSave(values, basis).catch((error: unknown) => {
      setSaving(false);
      throw error;
    });
    reportSuccess(t(`${kind}.saved`));
    onClose();
  }

  return (
    <Stack gap="md">
      <Form
        form={form}
        guarded
        action={t('common.save')}
        onSubmit={save}
        onCancel={onClose}
        readOnly={readOnly}
        extra={item && !isGlobal && <DeleteButton {...props} item={item} />}
      >
        <TextInput
          label={t('projects.name')}
          required
          data-autofocus
          maxLength={NAME_LENGTHS[kind]}
          {...form.getInputProps('name')}
        />
        <Textarea
          label={t('projects.description')}
          autosize
          {...form.getInputProps('description')}
        />
        <PrincipalPicker
          label={t('shareable.owners')}
          required={!isGlobal}
          max={MAX_OWNERS}
          {...form.getInputProps('owners')}
        />
        {!isGlobal && (
          <Checkbox
            label={t('shareable.shared')}
            {...form.getInputProps('shared', { type: 'checkbox' })}
          />
        )}
        {children}
        {item && uses}
        {item?.canEdit && item.revision !== basis && !isSaving && (
          <SaveConflict
            onTakeTheirs={() => {
              form.setValues(saved);
              setBasis(item.revision);
            }}
            onKeepMine={() => setBasis(item.revision)}
          />
        )}
      </Form>
      {readOnly && (
        <Group justify="end">
          <Button variant="default" onClick={onClose}>
            {t('common.close')}
          </Button>
        </Group>
      )}
    </Stack>
  );
}
