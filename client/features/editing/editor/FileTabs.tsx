import { t } from 'i18next';
import { Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type { FileAction } from '../../../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { ActionMark } from '../../../diff/common/FileMarks.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { AddFileDialog } from './AddFileDialog.tsx';
import { AvatarStack } from './AvatarStack.tsx';
import classes from './editor.module.css';
import { FileMenu } from './FileMenu.tsx';
import { UndoAgent } from './UndoAgent.tsx';
import { useHasMarkers } from './use-conflicts.ts';

function actionOf({ path, original, deleted }: EditedFile): FileAction {
  if (deleted) return 'delete';
  if (!original) return 'add';
  return original.path === path ? 'edit' : 'move';
}

interface Props {
  edit: SharedEdit;
  session: EditSession;
  current: EditedFile | undefined;
  onShow(key: string): void;
}

function Tab({ edit, session, current, onShow, file }: Props & { file: EditedFile }): ReactNode {
  const { collaborators } = useSnapshot(session.state);
  const here = new Set(
    collaborators.filter(({ key }) => key === file.key).map((one) => one.account),
  );
  const name = baseName(file.path);
  const isAmbiguous = edit.files.some((other) => other !== file && baseName(other.path) === name);
  const hasConflict = useHasMarkers(session, file);
  return (
    <button
      type="button"
      className={classes.tab}
      title={file.path}
      aria-current={file === current || undefined}
      data-deleted={file.deleted || undefined}
      onClick={() => onShow(file.key)}
    >
      {hasConflict ? (
        <TriangleAlert color="var(--bad)" role="img" aria-label={t('editor.clash.mark')} />
      ) : (
        <ActionMark action={actionOf(file)} />
      )}
      <bdi>{isAmbiguous ? file.path : name}</bdi>
      {here.size > 0 && <AvatarStack users={[...here]} size={16} />}
    </button>
  );
}

export function FileTabs(props: Props): ReactNode {
  const { edit, current, onShow } = props;
  const [isAdding, setAdding] = useState(false);

  return (
    <nav className={classes.tabs} aria-label={t('editor.files.title')}>
      <div className={classes.tabList}>
        {edit.files.map((file) => (
          <Tab key={file.key} {...props} file={file} />
        ))}
      </div>
      {!edit.ending && (
        <>
          <IconButton label={t('editor.files.add')} onClick={() => setAdding(true)}>
            <Plus />
          </IconButton>
          <span className={classes.gap} />
          {edit.undoable?.map((user) => (
            <UndoAgent key={user} id={edit.id} user={user} />
          ))}
          {current && <FileMenu key={current.key} edit={edit} file={current} />}
        </>
      )}
      {isAdding && (
        <AddFileDialog
          edit={edit}
          initial={current?.path.replace(/[^/]*$/, '') ?? ''}
          onShow={onShow}
          onClose={() => setAdding(false)}
        />
      )}
    </nav>
  );
}
