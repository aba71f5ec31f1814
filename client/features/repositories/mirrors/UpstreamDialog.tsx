import { Checkbox, NativeSelect, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { DEFAULT_INTERVAL } from '../../../../models/rules/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { locale } from '../../../ui/locale.ts';
import { SignInFields } from './SignInFields.tsx';

const INTERVALS = [60, DEFAULT_INTERVAL, 900, 3600];
const UNITS = [
  ['hour', 3600],
  ['minute', 60],
] as const;

function intervalLabel(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds % length === 0) ?? ['second', 1];
  const format = new Intl.NumberFormat(locale().language, {
    style: 'unit',
    unit,
    unitDisplay: 'long',
  });
  return format.format(seconds / size);
}

interface Props {
  depot: DepotView;
  mirror: MirrorView | undefined;
  onClose(): void;
}

export function UpstreamDialog({ depot: { name, source }, mirror, onClose }: Props): ReactNode {
  const interval = mirror?.interval ?? DEFAULT_INTERVAL;
  const form = useForm({
    initialValues: {
      url: mirror?.url ?? (source?.startsWith('http') ? source : ''),
      username: mirror?.username ?? '',
      password: '',
      interval: String(interval),
      overwrite: false,
    },
  });
  const intervals = [...new Set([...INTERVALS, interval])].sort((a, b) => a - b);

  async function save(values: typeof form.values): Promise<void> {
    const body = { ...values, interval: Number(values.interval) };
    await call('PUT /depots/:name/mirror', { params: { name }, body });
    onClose();
  }

  return (
    <Dialog title={t('mirrors.upstreamOf', { name })} wide onClose={onClose}>
      <Form form={form} action={t('mirrors.checkAndSave')} onSubmit={save} onCancel={onClose}>
        <Text size="sm" c="dimmed">
          {t('mirrors.about')}
        </Text>
        <TextInput
          label={t('mirrors.url')}
          placeholder={t('depots.sourcePlaceholder')}
          autoCapitalize="none"
          required
          data-autofocus
          {...form.getInputProps('url')}
        />
        <SignInFields
          form={form}
          url={form.values.url}
          depot={name}
          isStored={mirror?.hasPassword}
        />
        <NativeSelect
          label={t('mirrors.interval')}
          data={intervals.map((value) => ({ value: String(value), label: intervalLabel(value) }))}
          {...form.getInputProps('interval')}
        />
        {form.values.url !== mirror?.url && (
          <Checkbox
            label={t('mirrors.overwrite')}
            description={t('mirrors.aboutOverwrite')}
            {...form.getInputProps('overwrite', { type: 'checkbox' })}
          />
        )}
      </Form>
    </Dialog>
  );
}
