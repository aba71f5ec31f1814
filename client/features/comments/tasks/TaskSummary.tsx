import { VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { TASK_STATES, tasksIn } from '../../../../models/rules/comments/comments.ts';
import { lazyDialog } from '../../../ui/lazy-part.tsx';
import classes from '../common/controls.module.css';
import { useReviewComments } from '../common/use-comments.ts';

const TasksDialog = lazyDialog(async () => (await import('./TasksDialog.tsx')).TasksDialog);

/** It shows without tasks too, and keeps to one line, so that a first task moves nothing. */
export function TaskSummary({ review }: { review: number }): ReactNode {
  const tasks = tasksIn(useReviewComments(review));
  const [isOpen, setOpen] = useState(false);
  const counts = TASK_STATES.map((state) => {
    const count = tasks.filter(({ taskState }) => taskState === state).length;
    return { count, words: t(`tasks.counts.${state}`, { count }) };
  });
  const inWords = (some: typeof counts): string => some.map(({ words }) => words).join(', ');
  const label = `${t('tasks.viewTasks')}: ${inWords(counts)}`;
  const shown = inWords(counts.filter(({ count }) => count > 0));
  return (
    <>
      <button
        type="button"
        className={`${classes.summary} ${classes.tasks}`}
        title={label}
        onClick={() => setOpen(true)}
      >
        <VisuallyHidden>{label}</VisuallyHidden>
        <div aria-hidden>{shown ? `${t('tasks.title')}: ${shown}` : t('tasks.none')}</div>
      </button>
      {isOpen && <TasksDialog tasks={tasks} onClose={() => setOpen(false)} />}
    </>
  );
}
