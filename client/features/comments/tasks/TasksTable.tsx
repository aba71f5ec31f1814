import { t } from 'i18next';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { nameOf } from '../../../api/people.ts';
import table from '../../../ui/lists/table.module.css';
import { Name } from '../../../ui/people/Person.tsx';
import classes from '../common/controls.module.css';
import { TaskIcon } from './TaskMenu.tsx';

const DESCRIPTION_LENGTH = 70;
const STATE_ORDER = { open: 'a', addressed: 'b', verified: 'c', comment: 'd' };
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Column {
  name: 'status' | 'reporter' | 'description';
  width?: string;
  sortKey(task: Comment): string;
  cell(task: Comment): ReactNode;
}

const COLUMNS: Column[] = [
  {
    name: 'status',
    width: '116px',
    sortKey: ({ taskState }) => STATE_ORDER[taskState],
    cell: ({ taskState }) => (
      <span className={classes.status}>
        <TaskIcon state={taskState} /> {t(`tasks.states.${taskState}`)}
      </span>
    ),
  },
  {
    name: 'reporter',
    width: '25%',
    sortKey: ({ user }) => nameOf(user),
    cell: ({ user }) => <Name id={user} />,
  },
  {
    name: 'description',
    sortKey: ({ body }) => body,
    cell: ({ body }) => truncate(body, DESCRIPTION_LENGTH),
  },
];

interface Props {
  tasks: readonly Comment[];
  selected: number | null;
  onSelect(id: number): void;
  onView(id: number): void;
}

export function TasksTable({ tasks, selected, onSelect, onView }: Props): ReactNode {
  const [columns, setColumns] = useState(COLUMNS);
  const [order, setOrder] = useState<{ by: Column; sign: number } | null>(null);
  const dragged = useRef<Column | null>(null);
  const sorted = order
    ? tasks.toSorted((a, b) => order.sign * order.by.sortKey(a).localeCompare(order.by.sortKey(b)))
    : tasks;

  function move(column: Column | null, index: number): void {
    if (!column || !columns[index]) return;
    setColumns(columns.filter((other) => other !== column).toSpliced(index, 0, column));
  }

  function heading(column: Column, index: number): ReactNode {
    const sign = order?.by === column ? order.sign : 0;
    const direction = sign > 0 ? 'ascending' : 'descending';
    return (
      <th
        key={column.name}
        style={{ width: column.width }}
        aria-sort={sign === 0 ? undefined : direction}
        draggable
        onDragStart={() => {
          dragged.current = column;
        }}
        onDragOver={(event) => event.preventDefault()}
        onDrop={() => move(dragged.current, index)}
      >
        <button
          type="button"
          className={classes.status}
          title={t('tasks.aboutColumn')}
          onClick={() => setOrder({ by: column, sign: -sign || 1 })}
          onKeyDown={({ key, shiftKey }) => shiftKey && move(column, index + (KEY_STEPS[key] ?? 0))}
        >
          {t(`tasks.columns.${column.name}`)}
          {sign > 0 && <ArrowUp />}
          {sign < 0 && <ArrowDown />}
        </button>
      </th>
    );
  }

  return (
    <div className={classes.tasks}>
      <table className={table.table}>
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {sorted.map((task) => (
            <tr
              key={task.id}
              tabIndex={0}
              aria-selected={task.id === selected}
              onFocus={() => onSelect(task.id)}
              onDoubleClick={() => onView(task.id)}
              onKeyUp={({ key }) => key === 'Enter' && onView(task.id)}
            >
              {columns.map(({ name, cell }) => (
                <td key={name}>{cell(task)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
