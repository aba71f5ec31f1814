import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import {
  ChevronDown,
  ChevronRight,
  type LucideIcon,
  MessageSquarePlus,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { FileAction, FileView } from '../../../models/contracts/diffs.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import type { DiffActions } from './actions.ts';
import classes from './diff.module.css';
import { isCollapsed } from './rows.ts';

const MARKS: Record<FileAction, [LucideIcon, tone: string]> = {
  add: [SquarePlus, 'info'],
  edit: [SquareDot, 'muted'],
  delete: [SquareMinus, 'bad'],
  move: [SquareArrowRight, 'done'],
};

export function ActionMark({ action }: { action: FileAction }): ReactNode {
  const [Icon, tone] = MARKS[action];
  return <Icon color={`var(--${tone})`} role="img" aria-label={t(`diff.actions.${action}`)} />;
}

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className={classes.counts}>
      {added > 0 && <ins>+{added.toLocaleString()}</ins>}
      {removed > 0 && <del>−{removed.toLocaleString()}</del>}
    </span>
  );
}

export function FileHeader({ file, actions }: { file: FileView; actions: DiffActions }): ReactNode {
  const { store, startComment } = actions;
  const collapsed = isCollapsed(file, useSnapshot(store.view).states.get(file));
  const name = baseName(file.path);

  return (
    <div className={classes.header}>
      <button
        type="button"
        className={classes.toggle}
        title={file.path}
        aria-expanded={!collapsed}
        onClick={() => store.setCollapsed(file, !collapsed)}
      >
        {collapsed ? <ChevronRight /> : <ChevronDown />}
        <ActionMark action={file.action} />
        {/* The folders give way first, so a long path is shortened in its middle. */}
        <span className={classes.path}>
          {file.fromPath && <span>{file.fromPath} → </span>}
          <span>{file.path.slice(0, -name.length)}</span>
          <strong>{name}</strong>
        </span>
      </button>
      <LineCounts added={file.added} removed={file.removed} />
      <Tooltip label={t('diff.commentOnFile')}>
        <ActionIcon aria-label={t('diff.commentOnFile')} onClick={() => startComment(file)}>
          <MessageSquarePlus />
        </ActionIcon>
      </Tooltip>
    </div>
  );
}
