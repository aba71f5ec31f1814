import {
  type Announcements,
  closestCenter,
  DndContext,
  type DragEndEvent,
  KeyboardSensor,
  PointerSensor,
  type UniqueIdentifier,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import {
  arrayMove,
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import { Anchor, Button, Checkbox, type CheckboxProps, Popover } from '@mantine/core';
import { t } from 'i18next';
import { Columns3, GripVertical } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JobField } from '../../../models/contracts/jobs/jobs.ts';
import classes from './jobs.module.css';
import { type Columns, USUAL } from './use-columns.ts';

function Row({ field: { code, name }, ...box }: { field: JobField } & CheckboxProps): ReactNode {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id: code });
  const style = { transform: `translateY(${transform?.y ?? 0}px)`, transition };
  return (
    <li ref={setNodeRef} style={style}>
      <Checkbox size="xs" label={name} {...box} />
      <button
        type="button"
        aria-label={t('jobs.columns.move', { name })}
        {...attributes}
        {...listeners}
      >
        <GripVertical />
      </button>
    </li>
  );
}

function announcementsFor(fields: readonly JobField[]): Announcements {
  const indexOf = (id: UniqueIdentifier): number => fields.findIndex(({ code }) => code === id);
  const nameOf = (id: UniqueIdentifier): string => fields[indexOf(id)]?.name ?? '';
  const placed: Announcements['onDragOver'] = ({ active, over }) =>
    t('jobs.columns.placed', {
      name: nameOf(active.id),
      position: indexOf((over ?? active).id) + 1,
    });
  return {
    onDragStart: ({ active }) => t('jobs.columns.lifted', { name: nameOf(active.id) }),
    onDragOver: placed,
    onDragEnd: placed,
    onDragCancel: ({ active }) => t('jobs.columns.cancelled', { name: nameOf(active.id) }),
  };
}

export function ColumnChooser({ columns }: { columns: Columns }): ReactNode {
  const [isDragging, setDragging] = useState(false);
  const sensors = useSensors(
    useSensor(PointerSensor),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
  const order = columns.all.map(({ code }) => code);
  const shown = columns.shown.map(({ code }) => code);

  function drop({ active, over }: DragEndEvent): void {
    setDragging(false);
    if (!over) return;
    const [from = 0, to = 0] = [active, over].map(({ id }) => order.indexOf(Number(id)));
    columns.choose({ order: arrayMove(order, from, to), shown });
  }

  function toggle(code: number): void {
    const others = shown.filter((one) => one !== code);
    columns.choose({ order, shown: shown.includes(code) ? others : [...others, code] });
  }

  return (
    <Popover
      position="bottom-end"
      shadow="md"
      width={220}
      trapFocus
      returnFocus
      closeOnEscape={!isDragging}
    >
      <Popover.Target>
        <Button variant="default" size="xs" leftSection={<Columns3 />}>
          {t('jobs.columns.title')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown className={classes.chooser}>
        <DndContext
          sensors={sensors}
          collisionDetection={closestCenter}
          accessibility={{
            announcements: announcementsFor(columns.all),
            screenReaderInstructions: { draggable: t('jobs.columns.instructions') },
          }}
          onDragStart={() => setDragging(true)}
          onDragCancel={() => setDragging(false)}
          onDragEnd={drop}
        >
          <SortableContext items={order} strategy={verticalListSortingStrategy}>
            <ul>
              {columns.all.map((field) => (
                <Row
                  key={field.code}
                  field={field}
                  checked={shown.includes(field.code)}
                  disabled={shown.length === 1 && shown.includes(field.code)}
                  onChange={() => toggle(field.code)}
                />
              ))}
            </ul>
          </SortableContext>
        </DndContext>
        <Anchor component="button" size="xs" onClick={() => columns.choose(USUAL)}>
          {t('jobs.columns.reset')}
        </Anchor>
      </Popover.Dropdown>
    </Popover>
  );
}
