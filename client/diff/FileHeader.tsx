import { t } from 'i18next';
import {
  ChevronDown,
  ChevronRight,
  FileText,
  Link2,
  MessageSquarePlus,
  UnfoldVertical,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../models/rules/repositories/depot-path.ts';
import { usePreferences } from '../api/preferences.ts';
import { IconButton, IconLink } from '../ui/IconButton.tsx';
import { hasKey, keyLabel, withKey } from '../ui/keyboard/shortcuts.ts';
import classes from './common/diff.module.css';
import { ActionMark, LineCounts } from './common/FileMarks.tsx';
import { ReadBox } from './ReadBox.tsx';
import { type DiffActions, markRead } from './state/actions.ts';
import { pageOf } from './state/contents.ts';
import { HEADER } from './state/diff-store.ts';
import { isCollapsed } from './state/folding.ts';

/** Tab skips the lines of code, so this tooltip names the keys that reach them. */
function CommentTip(): ReactNode {
  if (!hasKey('comment')) return t('diff.commentOnFile');
  return t('diff.commentOnFileTip', { move: keyLabel('nextLine'), comment: keyLabel('comment') });
}

export function FileHeader({ file, actions }: { file: FileView; actions: DiffActions }): ReactNode {
  const { store, reading, change, startComment, follow } = actions;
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
        {change && file.right && (
          <IconLink data-spare label={t('diff.openFile')} to={pageOf(file, change)}>
            <FileText />
          </IconLink>
        )}
        {actions.renderFileButtons?.(file)}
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
