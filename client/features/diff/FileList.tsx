import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { FileView } from '../../../models/contracts/diffs.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import { ActionMark } from './FileHeader.tsx';
import classes from './file-list.module.css';
import type { Annotation } from './placement.ts';

function folderOf(file: FileView | undefined): string {
  return file?.path.slice(0, file.path.lastIndexOf('/') + 1) ?? '';
}

/** Each folder's own files together and the root's first, where Git's order would mix them. */
export function inFolderOrder(files: readonly FileView[]): FileView[] {
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return files.toSorted((a, b) => compare(folderOf(a), folderOf(b)));
}

interface Props {
  files: readonly FileView[];
  current: FileView | undefined;
  annotations: ReadonlyMap<FileView, Annotation[]>;
  onPick(file: FileView): void;
}

/** The files beside the diff, under their folders. */
export const FileList = memo(function FileList({
  files,
  current,
  annotations,
  onPick,
}: Props): ReactNode {
  const virtuoso = useRef<VirtuosoHandle>(null);
  useEffect(() => {
    if (current) virtuoso.current?.scrollIntoView({ index: files.indexOf(current) });
  }, [files, current]);

  function entry(index: number, file: FileView): ReactNode {
    const folder = folderOf(file);
    const threads =
      annotations.get(file)?.filter((annotation) => 'thread' in annotation).length ?? 0;
    return (
      <>
        {folder !== folderOf(files[index - 1]) && (
          <div className={classes.folder} title={folder}>
            <bdi>{folder.slice(0, -1)}</bdi>
          </div>
        )}
        <button
          type="button"
          className={classes.file}
          title={file.path}
          aria-current={file === current}
          onClick={() => onPick(file)}
        >
          <ActionMark action={file.action} />
          <span>{baseName(file.path)}</span>
          {threads > 0 && (
            <small>
              <MessageSquare aria-label={t('comments.title')} /> {threads}
            </small>
          )}
        </button>
      </>
    );
  }

  return (
    <nav className={classes.files} aria-label={t('diff.files')}>
      <Virtuoso ref={virtuoso} data={files} itemContent={entry} tabIndex={-1} />
    </nav>
  );
});
