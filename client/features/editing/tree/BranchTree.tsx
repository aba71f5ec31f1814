import { TextInput } from '@mantine/core';
import { t } from 'i18next';
import { ChevronDown, ChevronRight, File, ListFilter } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Virtuoso } from 'react-virtuoso';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { useCall } from '../../../api/use-call.ts';
import { Unloaded } from '../../../ui/States.tsx';
import { foldersOf, rowsOf, type TreeRow } from './rows.ts';
import classes from './tree.module.css';

const ROW_PX = 28;
const INDENT_PX = 12;

interface Props {
  edit: SharedEdit;
  current: string | undefined;
  onOpen(path: string): void;
}

/** The files of the edit's branch, with those that it has added or renamed. */
export function BranchTree({ edit, current, onOpen }: Props): ReactNode {
  const listing = useCall('GET /edits/:id/paths', { params: { id: edit.id } }, edit.base);
  const [filter, setFilter] = useState('');
  const [opened, setOpened] = useState(() => new Set(foldersOf(current ?? '')));
  const { files } = edit;
  const stored = listing.data?.paths;

  const paths = useMemo(() => {
    const former = new Set(files.map(({ original }) => original?.path));
    const others = stored?.filter((path) => !former.has(path)) ?? [];
    return [...new Set([...others, ...files.map(({ path }) => path)])].sort();
  }, [stored, files]);
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    if (wanted === '') return rowsOf(paths, opened);
    const matching = paths.filter((path) => path.toLowerCase().includes(wanted));
    return rowsOf(matching, new Set(matching.flatMap(foldersOf)));
  }, [paths, opened, filter]);

  function toggle(path: string): void {
    const next = new Set(opened);
    if (!next.delete(path)) next.add(path);
    setOpened(next);
  }

  function show(_index: number, { path, name, depth }: TreeRow): ReactNode {
    const shared = {
      className: classes.row,
      title: path,
      style: { paddingLeft: 8 + depth * INDENT_PX },
    };
    if (path.endsWith('/')) {
      const isOpen = filter.trim() !== '' || opened.has(path);
      return (
        <button type="button" {...shared} aria-expanded={isOpen} onClick={() => toggle(path)}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <bdi>{name}</bdi>
        </button>
      );
    }
    return (
      <button
        type="button"
        {...shared}
        aria-current={path === current || undefined}
        data-in-edit={files.some((file) => file.path === path) || undefined}
        onClick={() => onOpen(path)}
      >
        <File />
        <bdi>{name}</bdi>
      </button>
    );
  }

  return (
    <nav className={classes.tree} aria-label={t('editor.tree.title')}>
      <TextInput
        size="xs"
        leftSection={<ListFilter />}
        aria-label={t('diff.tree.filter')}
        placeholder={t('diff.tree.filter')}
        value={filter}
        onChange={(event) => setFilter(event.currentTarget.value)}
      />
      {!stored && <Unloaded of={listing} />}
      {stored && rows.length === 0 && <p>{t('diff.tree.noMatch')}</p>}
      {stored && (
        <Virtuoso
          data={rows}
          computeItemKey={(_index, { path }) => path}
          itemContent={show}
          fixedItemHeight={ROW_PX}
          tabIndex={-1}
        />
      )}
    </nav>
  );
}
