import { Button, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Webhook, WebhookInput } from '../../../../models/contracts/feeds/webhooks.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { DeliveryLog } from './DeliveryLog.tsx';
import { WebhookForm } from './WebhookForm.tsx';

export type WebhookTask =
  { kind: 'add' } | { kind: 'edit' | 'log' | 'rekey' | 'delete'; webhook: Webhook };

interface Secret {
  name: string;
  secret: string;
}

function SecretDialog({ name, secret, onClose }: Secret & { onClose(): void }): ReactNode {
  return (
    <Dialog title={t('webhooks.secretTitle', { name })} wide onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">{t('webhooks.secretOnce')}</Text>
        <Copyable text={secret} />
        <Button ml="auto" onClick={onClose}>
          {t('common.ok')}
        </Button>
      </Stack>
    </Dialog>
  );
}

function EditForm({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const loaded = useCall('GET /webhooks/:id', { params: { id } });
  if (!loaded.data) return <Unloaded of={loaded} />;
  const save = (body: WebhookInput): Promise<void> =>
    call('PUT /webhooks/:id', { params: { id }, body }).then(onClose);
  return <WebhookForm webhook={loaded.data.webhooks[0]} onSave={save} onCancel={onClose} />;
}

/** A newly made secret stays on screen until it is dismissed. */
export function WebhookDialog({
  task,
  onClose,
}: {
  task: WebhookTask | null;
  onClose(): void;
}): ReactNode {
  const [fresh, setFresh] = useState<Secret>();
  const reveal = ({ webhooks }: { webhooks: Secret[] }): void => setFresh(webhooks[0]);
  if (fresh) return <SecretDialog {...fresh} onClose={() => setFresh(undefined)} />;
  if (!task) return null;

  if (task.kind === 'add') {
    const add = (body: WebhookInput): Promise<void> =>
      call('POST /webhooks', { body }).then(reveal).then(onClose);
    return (
      <Dialog title={t('webhooks.add')} wide onClose={onClose}>
        <WebhookForm onSave={add} onCancel={onClose} />
      </Dialog>
    );
  }

  const { id, name } = task.webhook;
  switch (task.kind) {
    case 'edit':
      return (
        <Dialog title={name} wide onClose={onClose}>
          <EditForm id={id} onClose={onClose} />
        </Dialog>
      );
    case 'log':
      return (
        <Dialog title={t('deliveries.of', { name })} wide onClose={onClose}>
          <DeliveryLog webhook={id} />
        </Dialog>
      );
    case 'rekey':
      return (
        <Confirm
          title={t('webhooks.secretTitle', { name })}
          action={t('webhooks.rekey')}
          onConfirm={() => call('POST /webhooks/:id/secret', { params: { id } }).then(reveal)}
          onClose={onClose}
        >
          {t('webhooks.aboutRekey')}
        </Confirm>
      );
    case 'delete':
      return (
        <Confirm
          title={t('webhooks.deleteTitle', { name })}
          action={t('common.delete')}
          destroys
          onConfirm={() => call('DELETE /webhooks/:id', { params: { id } })}
          onClose={onClose}
        >
          {t('webhooks.aboutDelete')}
        </Confirm>
      );
  }
}
