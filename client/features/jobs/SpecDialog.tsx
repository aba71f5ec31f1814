import { Button, Checkbox, NativeSelect, TagsInput, Text, TextInput } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DataType, FieldInput, JobSpec } from '../../../models/contracts/jobs/jobs.ts';
import { isAutomatic, isBuiltIn } from '../../../models/rules/jobs/jobs.ts';
import { call, newRequestKey } from '../../api/call.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { SaveConflict } from '../../ui/SaveConflict.tsx';
import classes from './jobs.module.css';

const TYPES: DataType[] = ['word', 'line', 'text', 'select', 'date'];
const BLANK: FieldInput = { name: '', dataType: 'word', required: false, options: [], default: '' };

/** `key` tells the rows apart, also before a field has a code. */
type Row = FieldInput & { key: string };

interface Values {
  fields: Row[];
}

function valuesOf({ fields }: JobSpec): Values {
  return { fields: fields.map((field) => ({ ...field, key: String(field.code) })) };
}

interface RowProps {
  field: Row;
  index: number;
  form: UseFormReturnType<Values>;
}

function FieldRow({ field, index, form }: RowProps): ReactNode {
  const path = `fields.${index}`;
  return (
    <fieldset className={classes.field} aria-label={field.name || t('jobSpec.newField')}>
      <TextInput
        size="xs"
        label={t('jobSpec.name')}
        required
        {...form.getInputProps(`${path}.name`)}
      />
      <NativeSelect
        size="xs"
        label={t('jobSpec.dataType')}
        data={TYPES.map((value) => ({ value, label: t(`jobSpec.types.${value}`) }))}
        disabled={field.code !== undefined}
        {...form.getInputProps(`${path}.dataType`)}
      />
      {isAutomatic(field) ? (
        <p>{t('jobSpec.automatic')}</p>
      ) : (
        <TextInput
          size="xs"
          label={t('jobSpec.default')}
          placeholder={field.dataType === 'word' ? t('jobSpec.aboutCreator') : undefined}
          {...form.getInputProps(`${path}.default`)}
        />
      )}
      {!isBuiltIn(field) && (
        <div className={classes.fieldActions}>
          <Checkbox
            size="xs"
            label={t('jobSpec.required')}
            {...form.getInputProps(`${path}.required`, { type: 'checkbox' })}
          />
          <IconButton
            small
            label={t('jobSpec.remove')}
            onClick={() => form.removeListItem('fields', index)}
          >
            <Trash2 />
          </IconButton>
        </div>
      )}
      {field.dataType === 'select' && (
        <TagsInput
          size="xs"
          className={classes.options}
          label={t('jobSpec.options')}
          placeholder={t('jobSpec.addOption')}
          splitChars={[',', ' ']}
          {...form.getInputProps(`${path}.options`)}
        />
      )}
    </fieldset>
  );
}

export function SpecDialog({ spec, onClose }: { spec: JobSpec; onClose(): void }): ReactNode {
  const form = useForm({ initialValues: valuesOf(spec) });
  const [basis, setBasis] = useState(spec.revision);
  const [isSaving, setSaving] = useState(false);

  async function save({ fields }: Values): Promise<void> {
    setSaving(true);
    const body = { fields, revision: basis };
    await call('PUT /jobspec', { body }).finally(() => setSaving(false));
    onClose();
  }

  function takeTheirs(): void {
    form.setValues(valuesOf(spec));
    setBasis(spec.revision);
  }

  return (
    <Dialog title={t('jobSpec.title')} wide onClose={onClose}>
      <Form form={form} guarded action={t('common.save')} onSubmit={save} onCancel={onClose}>
        <Text size="sm">{t('jobSpec.about')}</Text>
        {form.values.fields.map((field, index) => (
          <FieldRow key={field.key} field={field} index={index} form={form} />
        ))}
        <Button
          variant="default"
          w="fit-content"
          leftSection={<Plus />}
          onClick={() => form.insertListItem('fields', { ...BLANK, key: newRequestKey() })}
        >
          {t('jobSpec.add')}
        </Button>
        {spec.revision !== basis && !isSaving && (
          <SaveConflict onTakeTheirs={takeTheirs} onKeepMine={() => setBasis(spec.revision)} />
        )}
      </Form>
    </Dialog>
  );
}
