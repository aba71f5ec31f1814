import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Person } from '../../../ui/people/Person.tsx';

/** A labelled row of people, or nothing if there are none. */
export function People({ label, ids }: { label: string; ids: readonly string[] }): ReactNode {
  if (ids.length === 0) return null;
  return (
    <Group gap="sm" fz="sm">
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      {ids.map((id) => (
        <Person key={id} id={id} />
      ))}
    </Group>
  );
}
