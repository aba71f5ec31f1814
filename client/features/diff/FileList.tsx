import { t } from 'i18next';
import { MessageSquare } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { FileView } from '../../../models/contracts/diffs.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import { ActionMark } from './FileHeader.tsx';
import classes from './file-list.module.css';
import type { Annotation } from './placement.ts';

const ENTRY_PX = 28;

function folderOf(file: FileView | undefined): string {
  return file?.path.slice(0, file.path.lastIndexOf('/') + 1) ?? '';
}

/** Each folder's own files together and the root's first, where Git's order would mix them. */
export function inFolderOrder(files: readonly FileView[]): FileView[] {
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return files.toSorted((a, b) => compare(folderOf(a), folderOf(b)));
}

function withFolders(files: readonly FileView[]): (FileView | string)[] {
  return files.flatMap((file, index) =>
    folderOf(file) === folderOf(files[index - 1]) ? [file] : [folderOf(file), file],
  );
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
  const entries = useMemo(() => withFolders(files), [files]);
  useEffect(() => {
    if (current) virtuoso.current?.scrollIntoView({ index: entries.indexOf(current) });
  }, [entries, current]);

  function show(_index: number, entry: FileView | string): ReactNode {
    if (typeof entry === 'string') {
      return (
        <div className={classes.folder} title={entry}>
          <bdi>{entry.slice(0, -1)}</bdi>
        </div>
      );
    }
    const threads =
      annotations.get(entry)?.filter((annotation) => 'thread' in annotation).length ?? 0;
    return (
      <button
        type="button"
        className={classes.file}
        title={entry.path}
        aria-current={entry === current}
        onClick={() => onPick(entry)}
      >
        <ActionMark action={entry.action} />
        <span>{baseName(entry.path)}</span>
        {threads > 0 && (
          <small>
            <MessageSquare aria-label={t('comments.title')} /> {threads}
          </small>
        )}
      </button>
    );
  }

  return (
    <nav className={classes.files} aria-label={t('diff.files')}>
      <Virtuoso
        ref={virtuoso}
        data={entries}
        itemContent={show}
        fixedItemHeight={ENTRY_PX}
        tabIndex={-1}
      />
    </nav>
  );
});
