import { Checkbox, Group, NativeSelect, Radio, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { WEBHOOK_EVENTS } from '../../../../models/contracts/constants.ts';
import type {
  WebhookDetails,
  WebhookFormat,
  WebhookInput,
} from '../../../../models/contracts/feeds/webhooks.ts';
import { call, newRequestKey } from '../../../api/call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Form } from '../../../ui/Form.tsx';
import { HeaderFields, type HeaderValues } from '../../../ui/HeaderFields.tsx';
import { TryIt } from '../../../ui/TryIt.tsx';
import classes from './webhooks.module.css';

const FORMATS: WebhookFormat[] = ['json', 'slack'];

interface Values extends Pick<WebhookDetails, 'name' | 'url' | 'format' | 'events'> {
  project: string;
  headers: HeaderValues[];
}

function valuesOf(webhook: WebhookDetails | undefined): Values {
  return {
    name: webhook?.name ?? '',
    url: webhook?.url ?? '',
    format: webhook?.format ?? 'json',
    events: webhook?.events ?? ['activity.added'],
    project: webhook?.project ?? '',
    headers: webhook?.headers.map((header) => ({ ...header, key: newRequestKey() })) ?? [],
  };
}

interface Props {
  /** Without one, the form makes one. */
  webhook?: WebhookDetails;
  onSave(input: WebhookInput): Promise<unknown>;
  onCancel(): void;
}

export function WebhookForm({ webhook, onSave, onCancel }: Props): ReactNode {
  const form = useForm({ initialValues: valuesOf(webhook) });
  const { url, headers, format } = form.values;
  const projects = useDirectory().projects.map(({ id, name }) => ({ value: id, label: name }));
  const trial = { id: webhook?.id, url, headers, format };

  return (
    <Form form={form} guarded action={t('common.save')} onSubmit={onSave} onCancel={onCancel}>
      <TextInput
        label={t('webhooks.name')}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <TextInput
        label={t('webhooks.url')}
        description={t('webhooks.aboutUrl')}
        required
        spellCheck={false}
        {...form.getInputProps('url')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NativeSelect
          label={t('webhooks.project')}
          data={[{ value: '', label: t('webhooks.allProjects') }, ...projects]}
          {...form.getInputProps('project')}
        />
        <Radio.Group label={t('webhooks.format')} {...form.getInputProps('format')}>
          <Group mt={8}>
            {FORMATS.map((value) => (
              <Radio key={value} value={value} label={t(`webhooks.formats.${value}`)} />
            ))}
          </Group>
        </Radio.Group>
      </SimpleGrid>
      <Checkbox.Group label={t('webhooks.events')} {...form.getInputProps('events')}>
        <div className={classes.events}>
          {WEBHOOK_EVENTS.map((value) => (
            <Checkbox key={value} value={value} label={t(`webhooks.kinds.${value}`)} />
          ))}
        </div>
      </Checkbox.Group>
      <Stack gap="xs" className={classes.headers}>
        <HeaderFields form={form} />
      </Stack>
      <TryIt
        disabled={url.trim() === ''}
        send={async () => (await call('POST /webhooks/try', { body: trial })).exchange}
      />
    </Form>
  );
}
