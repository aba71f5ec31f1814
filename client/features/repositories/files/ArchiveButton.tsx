import { Button, Popover, Progress, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { FolderArchive } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { PathQuery } from '../../../../models/contracts/repositories/files.ts';
import { urlOf } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';

const CLOSE_AFTER_MS = 3000;

function Step({ label, percent }: { label: string; percent: number }): ReactNode {
  return (
    <Stack gap="xs">
      <Text size="sm" role="status">
        {label}
      </Text>
      <Progress value={percent} aria-label={label} />
    </Stack>
  );
}

function Downloading({ digest, onDone }: { digest: string; onDone(): void }): ReactNode {
  useEffect(() => {
    const href = urlOf('GET /archives/:digest/contents', { params: { digest } });
    Object.assign(document.createElement('a'), { href, download: '' }).click();
    const timer = setTimeout(onDone, CLOSE_AFTER_MS);
    return (): void => clearTimeout(timer);
  }, [digest, onDone]);
  return <Step label={t('files.archive.downloading')} percent={100} />;
}

function Following({ digest, onDone }: { digest: string; onDone(): void }): ReactNode {
  const { data, failure } = useRoom('archive', digest);
  const { phase, progress = 0, success, error = failure?.message } = data?.archive ?? {};
  if (error) return <Problem>{t('files.archive.error', { error })}</Problem>;
  if (success) return <Downloading digest={digest} onDone={onDone} />;
  const label = t(`files.archive.${phase ?? 'initializing'}`, { progress });
  return <Step label={label} percent={progress} />;
}

export function Archiving({ query, onDone }: { query: PathQuery; onDone(): void }): ReactNode {
  const { data, failure } = useCall('GET /archives', { query });
  if (failure) return <Problem>{t('files.archive.error', { error: failure.message })}</Problem>;
  if (!data) return <Step label={t('files.archive.initializing')} percent={0} />;
  return <Following digest={data.archive.digest} onDone={onDone} />;
}

/** Downloads a folder, from a row of a table. */
export function ArchiveButton({ folder }: { folder: PathQuery }): ReactNode {
  const [query, setQuery] = useState<PathQuery | null>(null);
  const close = useCallback(() => setQuery(null), []);
  const start = (): void => setQuery(folder);
  return (
    <Popover
      opened={query !== null}
      onDismiss={close}
      closeOnClickOutside={false}
      position="bottom-end"
      width={280}
      shadow="md"
    >
      <Popover.Target>
        <Button
          variant="default"
          h={28}
          leftSection={<FolderArchive />}
          onClick={query ? close : start}
        >
          {t('files.archive.start')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        {query && <Archiving query={query} onDone={close} />}
      </Popover.Dropdown>
    </Popover>
  );
}
