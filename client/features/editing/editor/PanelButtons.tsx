import { t } from 'i18next';
import {
  FileDiff,
  FlaskConical,
  FolderTree,
  MessageSquareCode,
  MessagesSquare,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { overallStatus } from '../../../../models/rules/automation/test-runs.ts';
import { chatTopicOf } from '../../../../models/rules/editing/chat.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { RunMark } from '../../../ui/marks/RunMark.tsx';
import classes from './editor.module.css';

export interface Panels {
  tree: boolean;
  diff: boolean;
  /** What stands beside the code. */
  side: 'threads' | 'chat' | 'tests' | null;
}

interface Props {
  edit: SharedEdit;
  panels: Panels;
  onPanels(panels: Panels): void;
}

/** How many messages have come since the editor opened, or the chat was last shown. */
function useUnread(edit: SharedEdit, isShown: boolean): number {
  const messages = useRoom('chat', chatTopicOf(edit)).data?.messages;
  const [seen, setSeen] = useState<number | null>(null);
  const last = messages && (messages.at(-1)?.id ?? 0);
  if (last !== undefined && last !== seen && (isShown || seen === null)) setSeen(last);
  return messages?.filter(({ id }) => seen !== null && id > seen).length ?? 0;
}

export function PanelButtons({ edit, panels, onPanels }: Props): ReactNode {
  const unread = useUnread(edit, panels.side === 'chat');
  const status = overallStatus(useRoom('trial', edit.id).data?.runs ?? []);
  const toggling = (side: Panels['side']): object => ({
    'aria-pressed': panels.side === side,
    onClick: () => onPanels({ ...panels, side: panels.side === side ? null : side }),
  });
  return (
    <>
      {!edit.ending && (
        <IconButton
          label={t('editor.tree.show')}
          aria-pressed={panels.tree}
          onClick={() => onPanels({ ...panels, tree: !panels.tree })}
        >
          <FolderTree />
        </IconButton>
      )}
      <IconButton
        label={t('editor.showDiff')}
        aria-pressed={panels.diff}
        onClick={() => onPanels({ ...panels, diff: !panels.diff })}
      >
        <FileDiff />
      </IconButton>
      {edit.review !== null && !edit.resolution && (
        <IconButton label={t('editor.showThreads')} {...toggling('threads')}>
          <MessageSquareCode />
        </IconButton>
      )}
      <IconButton
        label={unread > 0 ? t('editor.chat.unread', { count: unread }) : t('editor.chat.show')}
        {...toggling('chat')}
      >
        <MessagesSquare />
        {unread > 0 && <span className={classes.unread}>{unread}</span>}
      </IconButton>
      {status && (
        <IconButton
          label={t('editor.tests.show', { status: t(`editor.tests.statuses.${status}`) })}
          {...toggling('tests')}
        >
          <FlaskConical />
          <RunMark status={status} label={t(`editor.tests.statuses.${status}`)} />
        </IconButton>
      )}
    </>
  );
}
