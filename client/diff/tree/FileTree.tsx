import { Button, TextInput } from '@mantine/core';
import { t } from 'i18next';
import { Check, ChevronDown, ChevronRight, FolderTree, ListFilter } from 'lucide-react';
import {
  type KeyboardEvent,
  memo,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../../models/rules/repositories/depot-path.ts';
import { useIsHydrated } from '../../api/browser-facts.ts';
import { useKeys } from '../../ui/keyboard/shortcuts.ts';
import { lazyDialog } from '../../ui/lazy-part.tsx';
import { ActionMark, LineCounts } from '../common/FileMarks.tsx';
import type { DiffActions } from '../state/actions.ts';
import type { Annotation } from '../state/annotations.ts';
import { type Entry, entriesOf } from './entries.ts';
import { ReadCount } from './ReadCount.tsx';
import classes from './tree.module.css';

const TreeDrawer = lazyDialog(async () => (await import('./TreeDrawer.tsx')).TreeDrawer);

const ENTRY_PX = 28;
const INDENT_PX = 12;
/** The server cannot measure, so it renders this many. */
const FIRST_ENTRIES = 30;
const NONE: ReadonlySet<string> = new Set();

interface Props {
  files: readonly FileView[];
  current: FileView | undefined;
  annotations: ReadonlyMap<FileView, Annotation[]>;
  actions: DiffActions;
  /** Lists the files as they come, without folders. */
  isOrdered?: boolean;
  /** In a drawer, the filter takes the focus. */
  focusesFilter?: boolean;
  onPicked?(): void;
}

function FileLabel({ file, annotations, actions }: Props & { file: FileView }): ReactNode {
  return (
    <>
      {actions.reading?.isRead(file) ? (
        <Check color="var(--good)" role="img" aria-label={t('diff.read')} />
      ) : (
        <ActionMark action={file.action} />
      )}
      <bdi>{baseName(file.path)}</bdi>
      {actions.renderFileBadges?.(annotations.get(file) ?? [])}
      <LineCounts added={file.added} removed={file.removed} />
    </>
  );
}

/** The files beside the diff, under their folders. */
export const FileTree = memo(function FileTree(props: Props): ReactNode {
  const { files, current, actions, isOrdered, onPicked } = props;
  const virtuoso = useRef<VirtuosoHandle>(null);
  const input = useRef<HTMLInputElement>(null);
  const [filter, setFilter] = useState('');
  const [closed, setClosed] = useState(NONE);
  useKeys({ filterFiles: () => input.current?.select() });

  const matching = useMemo(() => {
    const searchText = filter.trim().toLowerCase();
    return files.filter(({ path }) => path.toLowerCase().includes(searchText));
  }, [files, filter]);
  const entries = useMemo(
    () =>
      isOrdered
        ? matching.map((file) => ({ path: file.path, depth: 0, file }))
        : entriesOf(matching, closed),
    [matching, closed, isOrdered],
  );
  const isHydrated = useIsHydrated();
  const [unmeasuredCount] = useState(isHydrated ? 0 : Math.min(entries.length, FIRST_ENTRIES));

  // biome-ignore lint/correctness/useExhaustiveDependencies: closing a folder must not scroll
  useEffect(() => {
    const index = entries.findIndex(({ path }) => path === current?.path);
    if (index >= 0) virtuoso.current?.scrollIntoView({ index });
  }, [current]);

  function pick(file: FileView): void {
    actions.follow(file.anchor);
    onPicked?.();
  }

  function toggle(path: string): void {
    const next = new Set(closed);
    if (!next.delete(path)) next.add(path);
    setClosed(next);
  }

  function changeFilter(text: string): void {
    setFilter(text);
    setClosed(NONE);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Enter' && matching[0]) pick(matching[0]);
    if (key === 'Escape') {
      changeFilter('');
      input.current?.blur();
    }
  }

  function show(_index: number, entry: Entry): ReactNode {
    const shared = {
      className: classes.entry,
      title: entry.path,
      style: { paddingLeft: 8 + entry.depth * INDENT_PX },
    };
    if ('file' in entry) {
      const { file } = entry;
      return (
        <button
          type="button"
          {...shared}
          aria-current={file === current}
          onClick={() => pick(file)}
        >
          <FileLabel {...props} file={file} />
        </button>
      );
    }
    const isOpen = !closed.has(entry.path);
    return (
      <button type="button" {...shared} aria-expanded={isOpen} onClick={() => toggle(entry.path)}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <bdi>{entry.name}</bdi>
      </button>
    );
  }

  return (
    <nav className={classes.files} aria-label={t('diff.files')}>
      <TextInput
        ref={input}
        data-autofocus={props.focusesFilter || undefined}
        size="xs"
        leftSection={<ListFilter />}
        aria-label={t('diff.tree.filter')}
        placeholder={t('diff.tree.filter')}
        value={filter}
        onChange={(event) => changeFilter(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {actions.reading && <ReadCount files={files} reading={actions.reading} />}
      {matching.length === 0 && (
        <p>
          {t('diff.tree.noMatch')}
          <Button variant="default" onClick={() => changeFilter('')}>
            {t('diff.tree.clear')}
          </Button>
        </p>
      )}
      <Virtuoso
        ref={virtuoso}
        data={entries}
        computeItemKey={(_index, entry) => entry.path}
        itemContent={show}
        fixedItemHeight={ENTRY_PX}
        initialItemCount={unmeasuredCount}
        tabIndex={-1}
      />
    </nav>
  );
});

/** The same tree behind a button, where there is no room for it beside the diff. */
export function FileTreeDrawer(props: Props): ReactNode {
  const [openedTo, open] = useState<'browse' | 'filter' | null>(null);
  const close = (): void => open(null);
  useKeys({ filterFiles: () => open('filter') });
  return (
    <>
      <Button
        variant="default"
        h={28}
        px={8}
        className={classes.opener}
        leftSection={<FolderTree />}
        title={t('diff.tree.open')}
        onClick={() => open('browse')}
      >
        {t('diff.files')}
      </Button>
      {openedTo && (
        <TreeDrawer onClose={close}>
          <FileTree {...props} focusesFilter={openedTo === 'filter'} onPicked={close} />
        </TreeDrawer>
      )}
    </>
  );
}
