import { Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Thread } from '../../../models/rules/comments/threads.ts';
import { truncate } from '../../../models/rules/truncate.ts';
import { useName } from '../../api/people.ts';
import classes from '../common/diff.module.css';

const EXCERPT_LENGTH = 120;

interface Props {
  threads: readonly Thread[];
  onOpen(threads: readonly Thread[]): void;
}

function Excerpt({ root: { user, body } }: Thread): ReactNode {
  return (
    <div>
      <b>{useName(user) ?? user}</b> <bdi>{truncate(body, EXCERPT_LENGTH)}</bdi>
    </div>
  );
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
    <Tooltip
      label={threads.map((thread) => <Excerpt key={thread.root.id} {...thread} />)}
      position="top-start"
      multiline
      maw={360}
    >
      <button
        type="button"
        className={classes.arrived}
        aria-label={label}
        data-holds={threads
          .flatMap(({ root, replies }) => [root, ...replies])
          .map(({ id }) => id)
          .join(' ')}
        onClick={open}
      >
        <MessageSquare /> {threads.length}
      </button>
    </Tooltip>
  );
}
