import { NativeSelect, Textarea, TextInput } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { JobField, JobSpec, JobView } from '../../../models/contracts/jobs/jobs.ts';
import {
  CODES,
  dayOf,
  isAutomatic,
  namesUser,
  parsePeriod,
} from '../../../models/rules/jobs/jobs.ts';
import { call } from '../../api/call.ts';
import { useUser } from '../../api/session.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { PrincipalPicker } from '../../ui/people/PrincipalPicker.tsx';
import { SaveConflict } from '../../ui/SaveConflict.tsx';
import { valueIn } from './FieldValue.tsx';

interface Values {
  fields: Record<string, string>;
}

function defaultOf(field: JobField, user: string): string | number | undefined {
  if (namesUser(field)) return user;
  return field.dataType === 'date' ? parsePeriod(field.default)?.from : field.default;
}

function valuesOf(fields: readonly JobField[], job: JobView | undefined, user: string): Values {
  const entries = fields.map((field) => {
    const value = (job ? valueIn(job, field) : defaultOf(field, user)) ?? '';
    return [field.name, typeof value === 'number' ? dayOf(value) : value];
  });
  return { fields: Object.fromEntries(entries) };
}

function Input({ field, form }: { field: JobField; form: UseFormReturnType<Values> }): ReactNode {
  const { code, name, dataType, required, options } = field;
  const value = form.values.fields[name] ?? '';
  const path = `fields.${name}`;
  const { error, onChange } = form.getInputProps(path);
  const shared = { label: name, required, value, error, onChange };

  if (namesUser(field)) {
    const choose = ([id = '']: string[]): void => form.setFieldValue(path, id);
    return (
      <PrincipalPicker
        {...shared}
        kind="users"
        max={1}
        value={value ? [value] : []}
        onChange={choose}
      />
    );
  }
  if (dataType === 'select') {
    // The job may have an option that the spec has dropped since.
    const data = new Set([...(required ? [] : ['']), ...options, value]);
    return <NativeSelect {...shared} data={[...data]} />;
  }
  if (dataType !== 'text')
    return <TextInput {...shared} type={dataType === 'date' ? 'date' : 'text'} />;
  const isMain = code === CODES.description;
  return (
    <Textarea
      {...shared}
      autosize
      minRows={isMain ? 5 : 2}
      maxRows={16}
      data-autofocus={isMain || undefined}
    />
  );
}

interface Props {
  spec: JobSpec;
  /** As it is now. Left out for a new one. */
  job?: JobView;
  onSaved(job: JobView): void;
  onClose(): void;
}

export function JobDialog({ spec, job, onSaved, onClose }: Props): ReactNode {
  const user = useUser()?.id ?? '';
  const fields = spec.fields
    .filter((field) => !isAutomatic(field))
    .sort((a, b) => Number(b.code === CODES.description) - Number(a.code === CODES.description));
  const form = useForm({ initialValues: valuesOf(fields, job, user) });
  const [basis, setBasis] = useState(job?.revision);
  const [isSaving, setSaving] = useState(false);

  async function save(values: Values): Promise<void> {
    // Only what was changed here, so "Keep mine" leaves the rest of the other person's save.
    const sent = fields.filter(({ name }) => !job || form.isDirty(`fields.${name}`));
    const entries = sent.map(({ name }) => [name, values.fields[name] ?? '']);
    const body = { fields: Object.fromEntries(entries), revision: basis };
    setSaving(true);
    const saving = job
      ? call('PATCH /jobs/:id', { params: { id: job.number }, body })
      : call('POST /jobs', { body });
    const { jobs } = await saving.finally(() => setSaving(false));
    jobs.forEach(onSaved);
  }

  function takeTheirs(): void {
    const theirs = valuesOf(fields, job, user);
    form.setValues(theirs);
    form.resetDirty(theirs);
    setBasis(job?.revision);
  }

  return (
    <Dialog
      title={job ? t('jobs.editNamed', { id: job.id }) : t('jobs.add')}
      wide
      onClose={onClose}
    >
      <Form
        form={form}
        guarded
        action={t(job ? 'common.save' : 'jobs.create')}
        onSubmit={save}
        onCancel={onClose}
      >
        {fields.map((field) => (
          <Input key={field.code} field={field} form={form} />
        ))}
        {job && job.revision !== basis && !isSaving && (
          <SaveConflict onTakeTheirs={takeTheirs} onKeepMine={() => setBasis(job.revision)} />
        )}
      </Form>
    </Dialog>
  );
}
