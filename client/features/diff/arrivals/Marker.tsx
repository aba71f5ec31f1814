import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Thread } from '../../../../models/rules/threads.ts';
import { commentsIn } from '../../comments/tab-rows.ts';
import classes from '../diff.module.css';

interface Props {
  threads: readonly Thread[];
  onOpen(threads: readonly Thread[]): void;
}

/** Stands in a row's gutter for threads that have just arrived, and takes no room. */
export function Marker({ threads, onOpen }: Props): ReactNode {
  const label = t('arrivals.show', { count: threads.length });

  function open({ currentTarget }: MouseEvent): void {
    // The marker is about to go, and the focus must not go with it.
    currentTarget.closest<HTMLElement>('[data-row]')?.focus({ preventScroll: true });
    onOpen(threads);
  }

  return (
    <button
      type="button"
      className={classes.arrived}
      aria-label={label}
      title={label}
      data-holds={threads
        .flatMap(commentsIn)
        .map(({ id }) => id)
        .join(' ')}
      onClick={open}
    >
      <MessageSquare /> {threads.length}
    </button>
  );
}
