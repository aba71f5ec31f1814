import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { Check, CheckCheck, ChevronDown, Flag, FlagOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type {
  Comment,
  TaskMove,
  TaskState,
} from '../../../../models/contracts/comments/comments.ts';
import { stateAfter, taskTransitionsOf } from '../../../../models/rules/comments/comments.ts';
import { useUser } from '../../../api/session.ts';
import { moveTask } from '../common/actions.ts';
import classes from '../common/controls.module.css';

const MARKS = {
  comment: [FlagOff, 'muted'],
  open: [Flag, 'bad'],
  addressed: [Check, 'info'],
  verified: [CheckCheck, 'good'],
} as const;

export function TaskIcon({ state }: { state: TaskState }): ReactNode {
  const [Icon, tone] = MARKS[state];
  return <Icon color={`var(--${tone})`} />;
}

/** Shows a task's state, with a menu of its transitions. */
export function TaskMenu({ comment }: { comment: Comment }): ReactNode {
  // The moves stay as they were when it opened, so that none changes under the pointer.
  const [seen, setSeen] = useState(comment);
  const state = t(`tasks.states.${comment.taskState}`);
  const moves = Object.keys(taskTransitionsOf(seen)) as TaskMove[];
  return (
    <Menu position="bottom-start" onChange={(opened) => opened && setSeen(comment)}>
      <Menu.Target>
        <button
          type="button"
          className={classes.chip}
          aria-label={t('tasks.stateOf', { state })}
          disabled={!useUser()}
        >
          <TaskIcon state={comment.taskState} /> {state} <ChevronDown />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        {moves.map((move) => (
          <Menu.Item
            key={move}
            leftSection={<TaskIcon state={stateAfter(move)} />}
            onClick={() => moveTask(seen, move)}
          >
            {t(`tasks.moves.${move === 'open' ? 'reopen' : move}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
