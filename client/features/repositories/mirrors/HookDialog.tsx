import { Button, Group, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';

export function HookDialog({
  mirror,
  onClose,
}: {
  mirror: MirrorView;
  onClose(): void;
}): ReactNode {
  const { depot: name, hasHook } = mirror;
  const [url, setUrl] = useState<string | null>(null);
  const make = (): Promise<void> =>
    call('POST /depots/:name/mirror/hook', { params: { name } }).then(
      (made) => setUrl(made.url),
      reportFailure,
    );

  return (
    <Dialog title={t('mirrors.hook.title', { name })} wide onClose={onClose}>
      <Stack gap="md">
        <Text size="sm">{t('mirrors.hook.about')}</Text>
        {url && <Copyable text={url} />}
        {(url || hasHook) && (
          <Text size="sm" c="dimmed">
            {t(url ? 'mirrors.hook.shownOnce' : 'mirrors.hook.exists')}
          </Text>
        )}
        <Group gap="xs" justify="end">
          <Button variant="default" onClick={onClose}>
            {t(url ? 'common.ok' : 'common.cancel')}
          </Button>
          {!url && <Button onClick={make}>{t('mirrors.hook.make')}</Button>}
        </Group>
      </Stack>
    </Dialog>
  );
}
