import { Button, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { Copyable } from '../../../ui/Copyable.tsx';

/** The key that an SSH upstream must be given. It is made on a click, not for each name that is typed. */
export function DeployKey({ depot: name }: { depot: string }): ReactNode {
  const [key, setKey] = useState<string | null>(null);
  function show(): void {
    call('POST /mirrors/keys', { body: { name } }).then(
      (reply) => setKey(reply.key),
      reportFailure,
    );
  }
  return (
    <Stack gap="xs">
      <Text size="sm">{t('sshKeys.aboutDeployKey')}</Text>
      {key ? (
        <Copyable text={key} />
      ) : (
        <Button variant="default" w="fit-content" disabled={!name} onClick={show}>
          {t('sshKeys.showDeployKey')}
        </Button>
      )}
    </Stack>
  );
}
