import { VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { TASK_STATES, tasksIn } from '../../../../models/rules/comments/comments.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import classes from '../common/controls.module.css';
import { useReviewComments } from '../common/use-comments.ts';
import { TaskIcon } from './TaskMenu.tsx';

const TasksDialog = lazyPart(async () => (await import('./TasksDialog.tsx')).TasksDialog);

/** Shows zeros too, so that a first task moves nothing on the page. */
export function TaskSummary({ review }: { review: number }): ReactNode {
  const tasks = tasksIn(useReviewComments(review));
  const [isOpen, setOpen] = useState(false);
  const counts = TASK_STATES.map((state) => ({
    state,
    count: tasks.filter(({ taskState }) => taskState === state).length,
  }));
  const summary = counts
    .map(({ state, count }) => t(`tasks.counts.${state}`, { count }))
    .join(', ');
  const label = `${t('tasks.viewTasks')}: ${summary}`;
  return (
    <>
      <button type="button" className={classes.summary} title={label} onClick={() => setOpen(true)}>
        <VisuallyHidden>{label}</VisuallyHidden>
        <div aria-hidden>{t('tasks.title')}</div>
        {counts.map(({ state, count }) => (
          <span key={state} aria-hidden data-none={count === 0 || undefined}>
            <TaskIcon state={state} />
            {count}
          </span>
        ))}
      </button>
      {isOpen && <TasksDialog tasks={tasks} onClose={() => setOpen(false)} />}
    </>
  );
}
