import { t } from 'i18next';
import { ChevronDown, ChevronRight, Code, Eye, MessageSquarePlus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../models/rules/repositories/depot-path.ts';
import { isMessageFile } from '../../models/rules/repositories/diffs/message-file.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { hasKey, keyLabel } from '../ui/keyboard/shortcuts.ts';
import classes from './common/diff.module.css';
import { ActionMark, LineCounts } from './common/FileMarks.tsx';
import { FileMenu } from './FileMenu.tsx';
import { ReadBox } from './ReadBox.tsx';
import { type DiffActions, markRead } from './state/actions.ts';
import { HEADER } from './state/diff-store.ts';
import { isCollapsed } from './state/folding.ts';
import { hasRichView } from './state/rich.ts';

/** Tab skips the lines of code, so this tooltip names the keys that reach them. */
function CommentTip(): ReactNode {
  if (!hasKey('comment')) return t('diff.commentOnFile');
  return t('diff.commentOnFileTip', { move: keyLabel('nextLine'), comment: keyLabel('comment') });
}

interface Props {
  file: FileView;
  actions: DiffActions;
}

export const FileHeader = memo(function FileHeader({ file, actions }: Props): ReactNode {
  const { store, reading, startComment } = actions;
  const { states, cursor } = useSnapshot(store.view);
  const state = states.get(file);
  const isRead = reading?.isRead(file) ?? false;
  const collapsed = isCollapsed(file, state, isRead);
  const hasCursor = cursor?.file === file && cursor.index === HEADER;
  const name = baseName(file.path);
  const otherView = t(state?.isRich ? 'diff.source' : 'diff.rendered');

  return (
    <div className={classes.header} data-cursor={hasCursor || undefined}>
      <button
        type="button"
        className={classes.toggle}
        title={isMessageFile(file) ? name : file.path}
        aria-expanded={!collapsed}
        onClick={() => store.setCollapsed(file, !collapsed)}
      >
        {collapsed ? <ChevronRight /> : <ChevronDown />}
        <ActionMark action={file.action} />
        {/* The folders give way first, so a long path is shortened in its middle. */}
        <span className={classes.path}>
          {file.fromPath && <span>{file.fromPath} → </span>}
          <span>{!isMessageFile(file) && file.path.slice(0, -name.length)}</span>
          <strong>{name}</strong>
        </span>
      </button>
      <LineCounts added={file.added} removed={file.removed} />
      <span className={classes.fileActions}>
        {hasRichView(file) && state?.refusal === undefined && (
          <IconButton label={otherView} onClick={() => store.setRich(file, !state?.isRich)}>
            {state?.isRich ? <Code /> : <Eye />}
            <span data-word>{otherView}</span>
          </IconButton>
        )}
        {actions.renderFileButtons?.(file)}
        {startComment && (
          <IconButton
            label={t('diff.commentOnFile')}
            tip={<CommentTip />}
            onClick={() => startComment(file)}
          >
            <MessageSquarePlus />
            <span data-word>{t('diff.comment')}</span>
          </IconButton>
        )}
        <FileMenu file={file} actions={actions} />
      </span>
      {reading && <ReadBox isRead={isRead} onChange={(read) => markRead(actions, file, read)} />}
    </div>
  );
});
