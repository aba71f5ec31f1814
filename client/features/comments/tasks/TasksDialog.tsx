import { Button, Chip, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { hashOfComment, TASK_STATES } from '../../../../models/rules/comments/comments.ts';
import { useName } from '../../../api/people.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { TasksTable } from './TasksTable.tsx';

const MAX_TASKS = 1000;
const MAX_REPORTERS = 100;

function ReporterOption({ id }: { id: string }): ReactNode {
  return <option value={id}>{useName(id) ?? id}</option>;
}

export function TasksDialog({
  tasks,
  onClose,
}: {
  tasks: readonly Comment[];
  onClose(): void;
}): ReactNode {
  const navigate = useNavigate();
  const { search } = useLocation();
  const [reporter, setReporter] = useState('');
  const [states, setStates] = useState<string[]>([]);
  const [selected, select] = useState<number | null>(null);

  const reporters = [...new Set(tasks.map(({ user }) => user))].sort().slice(0, MAX_REPORTERS);
  const matching = tasks.filter(
    ({ user, taskState }) =>
      (reporter === '' || user === reporter) && (states.length === 0 || states.includes(taskState)),
  );
  const chosen = matching.find(({ id }) => id === selected);

  function view(id: number): void {
    const task = tasks.find((one) => one.id === id);
    onClose();
    if (task) void navigate({ search, hash: hashOfComment(task) }, { preventScrollReset: true });
  }

  return (
    <Dialog title={t('tasks.viewTasks')} wide onClose={onClose}>
      <Stack gap="md">
        <Group gap="xs">
          <NativeSelect
            size="xs"
            mr="auto"
            maw={200}
            aria-label={t('tasks.columns.reporter')}
            value={reporter}
            onChange={({ currentTarget }) => setReporter(currentTarget.value)}
          >
            <option value="">{t('tasks.allReporters')}</option>
            {reporters.map((id) => (
              <ReporterOption key={id} id={id} />
            ))}
          </NativeSelect>
          <Chip.Group multiple value={states} onChange={setStates}>
            {TASK_STATES.map((state) => (
              <Chip key={state} value={state} size="xs">
                {t(`tasks.states.${state}`)}
              </Chip>
            ))}
          </Chip.Group>
        </Group>
        {matching.length === 0 ? (
          <Text c="dimmed" ta="center" py="lg">
            {t(tasks.length === 0 ? 'tasks.empty' : 'tasks.noMatch')}
          </Text>
        ) : (
          <TasksTable
            tasks={matching.slice(0, MAX_TASKS)}
            selected={selected}
            onSelect={select}
            onView={view}
          />
        )}
        <Group gap="xs" justify="end">
          {matching.length > MAX_TASKS && (
            <Text c="dimmed" fz="xs" mr="auto">
              {t('tasks.cut', { count: MAX_TASKS })}
            </Text>
          )}
          <Button variant="default" onClick={onClose}>
            {t('common.cancel')}
          </Button>
          <Button disabled={!chosen} onClick={() => chosen && view(chosen.id)}>
            {t('tasks.view')}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
