import { Group, SegmentedControl, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ChangeFilter } from '../../../../models/contracts/repositories/changes.ts';
import type { AddMode } from '../../../../models/contracts/reviews/reviews.ts';
import { branchRoot } from '../../../../models/rules/repositories/depot-path.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { applyReviews } from '../../../sync/review-view.ts';
import { Form } from '../../../ui/Form.tsx';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import type { FormProps } from './DetailForms.tsx';
import classes from './management.module.css';

const STATUSES = ['pending', 'submitted'] as const;

interface ChoicesProps {
  filter: ChangeFilter;
  chosen: string;
  onChoose(id: string): void;
}

function Choices({ filter, chosen, onChoose }: ChoicesProps): ReactNode {
  const loaded = useCall('GET /changes', { query: filter });
  const changes = loaded.data?.changes.filter(({ review }) => review === null);
  return (
    <div className={classes.changes}>
      {!changes && <Unloaded of={loaded} />}
      {changes?.length === 0 && (
        <p>{t(filter.status === 'pending' ? 'changes.noShelved' : 'changes.noMatch')}</p>
      )}
      {changes?.map(({ id, description, time }) => (
        <button
          key={id}
          type="button"
          aria-pressed={chosen === String(id)}
          onClick={() => onChoose(String(id))}
        >
          <code>{id}</code>
          <bdi>{splitDescription(description).title}</bdi>
          <Time at={time} />
        </button>
      ))}
    </div>
  );
}

export function ChangeSelector({
  review,
  mode,
  onClose,
}: FormProps & { mode: AddMode }): ReactNode {
  const form = useForm({ initialValues: { changeId: '' } });
  const me = useUser()?.id;
  const [filter, setFilter] = useState<ChangeFilter>({
    status: 'pending',
    path: branchRoot(review),
    user: me,
  });

  async function add({ changeId }: typeof form.values): Promise<void> {
    const name = mode === 'append' ? 'appendchange' : 'replacewithchange';
    const input = { params: { id: review.id }, body: { changeId: Number(changeId) } };
    applyReviews(await call(`POST /reviews/:id/${name}`, input));
    onClose();
  }

  return (
    <Form form={form} action={t(`manage.modes.${mode}.action`)} onSubmit={add} onCancel={onClose}>
      <Text size="sm">{t(`manage.modes.${mode}.about`)}</Text>
      <Group gap="xs" onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}>
        {mode === 'replace' && (
          <SegmentedControl
            size="xs"
            data={STATUSES.map((value) => ({ value, label: t(`manage.statuses.${value}`) }))}
            value={filter.status}
            onChange={(status) =>
              setFilter({ ...filter, status: STATUSES.find((one) => one === status) })
            }
          />
        )}
        {(['path', 'user'] as const).map((field) => (
          <FilterInput
            key={field}
            flex="1 1 120px"
            label={t(`manage.filters.${field}`)}
            value={filter[field] ?? ''}
            appliesOn="pause"
            onApply={(text) => setFilter({ ...filter, [field]: text || undefined })}
          />
        ))}
      </Group>
      <Choices
        filter={filter}
        chosen={form.values.changeId}
        onChoose={(id) => form.setFieldValue('changeId', id)}
      />
      <TextInput
        label={t('manage.changeNumber')}
        required
        inputMode="numeric"
        pattern="\s*\d+\s*"
        {...form.getInputProps('changeId')}
      />
    </Form>
  );
}
