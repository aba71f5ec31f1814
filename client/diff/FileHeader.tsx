import { t } from 'i18next';
import {
  ChevronDown,
  ChevronRight,
  FileText,
  Link2,
  type LucideIcon,
  MessageSquarePlus,
  SquareArrowRight,
  SquareDot,
  SquareMinus,
  SquarePlus,
  UnfoldVertical,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { FileAction, FileView } from '../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../models/rules/repositories/depot-path.ts';
import { usePreferences } from '../api/preferences.ts';
import { EditFile } from '../features/editing/editor/EditFile.tsx';
import { IconButton, IconLink } from '../ui/IconButton.tsx';
import { hasKey, keyLabel, withKey } from '../ui/keyboard/shortcuts.ts';
import { formatNumber } from '../ui/locale.ts';
import classes from './common/diff.module.css';
import { ReadBox } from './ReadBox.tsx';
import { type DiffActions, markRead } from './state/actions.ts';
import { pageOf } from './state/contents.ts';
import { HEADER } from './state/diff-store.ts';
import { isCollapsed } from './state/folding.ts';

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
      {added > 0 && <ins>+{formatNumber(added)}</ins>}
      {removed > 0 && <del>−{formatNumber(removed)}</del>}
    </span>
  );
}

/** Tab passes over the lines, so the nearest stop says how to reach them. */
function CommentTip(): ReactNode {
  if (!hasKey('comment')) return t('diff.commentOnFile');
  return t('diff.commentOnFileTip', { move: keyLabel('nextLine'), comment: keyLabel('comment') });
}

export function FileHeader({ file, actions }: { file: FileView; actions: DiffActions }): ReactNode {
  const { store, reading, origin, startComment, follow } = actions;
  const { states, cursor } = useSnapshot(store.view);
  const { show_full_context } = usePreferences();
  const state = states.get(file);
  const isRead = reading?.isRead(file) ?? false;
  const collapsed = isCollapsed(file, state, isRead);
  const whole = state?.whole ?? show_full_context;
  const hasCursor = cursor?.file === file && cursor.index === HEADER;
  const name = baseName(file.path);

  return (
    <div className={classes.header} data-cursor={hasCursor || undefined}>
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
      <span className={classes.fileActions}>
        {state?.loaded?.hasContext && (
          <IconButton
            data-spare
            label={t('diff.wholeFile')}
            tip={withKey(t('diff.wholeFile'), 'wholeFile')}
            aria-pressed={whole}
            onClick={() => store.setWhole(file, !whole)}
          >
            <UnfoldVertical />
          </IconButton>
        )}
        <IconButton data-spare label={t('diff.linkToFile')} onClick={() => follow(file.anchor)}>
          <Link2 />
        </IconButton>
        {origin && file.right && (
          <IconLink data-spare label={t('diff.openFile')} to={pageOf(file, origin.change)}>
            <FileText />
          </IconLink>
        )}
        {origin?.review && file.right && file.type === 'text' && (
          <EditFile compact depotFile={file.depotFile} review={origin.review} />
        )}
        {startComment && (
          <IconButton
            label={t('diff.commentOnFile')}
            tip={<CommentTip />}
            onClick={() => startComment(file)}
          >
            <MessageSquarePlus />
          </IconButton>
        )}
      </span>
      {reading && <ReadBox isRead={isRead} onChange={(read) => markRead(actions, file, read)} />}
    </div>
  );
}
