import { Checkbox, MultiSelect, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { NewToken } from '../../../../models/contracts/people/tokens.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Form } from '../../../ui/Form.tsx';

const LIFETIMES = [7, 30, 90, 365];

interface Props {
  /** Starts read-only and expiring, which is what a runner needs. */
  isCautious: boolean;
  onCreate(token: NewToken): Promise<void>;
}

export function TokenForm({ isCautious, onCreate }: Props): ReactNode {
  const known = useRoom('depots').data?.depots ?? [];
  const form = useForm({
    initialValues: {
      name: '',
      days: isCautious ? '90' : '',
      readOnly: isCautious,
      depots: [] as string[],
    },
  });

  async function create({ name, days, readOnly, depots }: typeof form.values): Promise<void> {
    await onCreate({
      name,
      readOnly,
      depots: depots.length > 0 ? depots : undefined,
      expires: days ? Math.floor(Date.now() / 1000) + Number(days) * DAY : undefined,
    });
    form.reset();
  }

  const lifetimes = LIFETIMES.map((count) => ({
    value: String(count),
    label: t('tokens.days', { count }),
  }));
  return (
    <Form form={form} action={t('tokens.create')} onSubmit={create} secondary>
      <TextInput
        label={t('tokens.name')}
        placeholder={t('tokens.namePlaceholder')}
        required
        {...form.getInputProps('name')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <MultiSelect
          label={t('tokens.depots')}
          placeholder={form.values.depots.length === 0 ? t('tokens.allDepots') : undefined}
          data={known.map(({ name }) => name)}
          searchable
          {...form.getInputProps('depots')}
        />
        <NativeSelect
          label={t('tokens.lifetime')}
          data={[...lifetimes, { value: '', label: t('tokens.never') }]}
          {...form.getInputProps('days')}
        />
      </SimpleGrid>
      <Checkbox
        label={t('tokens.readOnly')}
        {...form.getInputProps('readOnly', { type: 'checkbox' })}
      />
    </Form>
  );
}
