import { NativeSelect, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useRoom } from '../../../sync/rooms.ts';
import { Copyable } from '../../../ui/Copyable.tsx';

/** Git allows `$`, `;` and quotes in a branch's name, and this text is pasted into a shell. */
function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The commands that start a review, ready to copy. */
export function PushHelp(given: { depot?: string; branch?: string }): ReactNode {
  const depots = useRoom('depots').data?.depots.filter(
    ({ status, archived }) => status === 'ready' && !archived,
  );
  const [chosen, choose] = useState(given.depot);
  if (!depots) return null;
  const depot = depots.find(({ name }) => name === chosen) ?? depots[0];
  if (!depot)
    return (
      <Text size="sm" c="dimmed">
        {t('depots.neededFirst')}
      </Text>
    );

  return (
    <Stack gap="xs" w="100%">
      {depots.length > 1 && depot.name !== given.depot && (
        <NativeSelect
          aria-label={t('depots.name')}
          data={depots.map(({ name }) => name)}
          value={depot.name}
          onChange={(event) => choose(event.currentTarget.value)}
        />
      )}
      <Copyable text={`git clone ${depot.cloneUrl}`} />
      <Copyable
        text={`git push origin ${shellWord(`HEAD:refs/for/${given.branch ?? depot.defaultBranch}`)}`}
      />
    </Stack>
  );
}
