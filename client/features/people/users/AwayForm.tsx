import { Checkbox, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { UserView } from '../../../../models/contracts/people/users.ts';
import { dayOfReturn, timeOfReturn } from '../../../../models/rules/people/absence.ts';
import { call } from '../../../api/call.ts';
import { rememberUser } from '../../../api/people.ts';
import { Form } from '../../../ui/Form.tsx';

/** A day as a date field holds it, in the viewer's own time zone. */
function asDay(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

interface Props {
  user: UserView;
  onSaved(): void;
  onCancel?(): void;
}

export function AwayForm({ user: { id, away }, onSaved, onCancel }: Props): ReactNode {
  const form = useForm({
    initialValues: {
      isAway: away !== null,
      day: away?.until ? dayOfReturn(away.until) : '',
      note: away?.note ?? '',
    },
  });

  async function save({ isAway, day, note }: typeof form.values): Promise<void> {
    const until = day ? timeOfReturn(day, new Date(`${day}T00:00`).getTime() / 1000) : null;
    const body = { away: isAway ? { until, note } : null };
    (await call('PATCH /users/:id', { params: { id }, body })).users.forEach(rememberUser);
    onSaved();
  }

  return (
    <Form
      form={form}
      action={t('common.save')}
      onSubmit={save}
      onCancel={onCancel}
      secondary={!onCancel}
    >
      <Checkbox label={t('profile.away')} {...form.getInputProps('isAway', { type: 'checkbox' })} />
      {form.values.isAway && (
        <>
          <TextInput
            type="date"
            label={t('profile.backOn')}
            description={t('profile.aboutBackOn')}
            min={asDay(new Date(Date.now() + 24 * 60 * 60 * 1000))}
            max="9999-12-31"
            {...form.getInputProps('day')}
          />
          <TextInput label={t('profile.note')} maxLength={200} {...form.getInputProps('note')} />
        </>
      )}
    </Form>
  );
}
