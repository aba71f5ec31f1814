import { t } from 'i18next';
import {
  Database,
  File,
  FileSymlink,
  FileTerminal,
  Folder,
  FolderSymlink,
  GitBranch,
  type LucideIcon,
} from 'lucide-react';
import { type ReactNode, use } from 'react';
import { Link } from 'react-router';
import type { Entry } from '../../../../models/contracts/repositories/files.ts';
import type { Column } from '../../../ui/lists/DataTable.tsx';
import { Time } from '../../../ui/Time.tsx';
import { Addresses } from '../places/address.ts';
import { ChangeLink } from '../places/Stamps.tsx';
import classes from './files.module.css';
import { LongTable } from './LongTable.tsx';
import { sizeLabel } from './sizes.ts';

const ICONS: Record<Entry['kind'], LucideIcon> = {
  depot: Database,
  branch: GitBranch,
  folder: Folder,
  file: File,
  executable: FileTerminal,
  symlink: FileSymlink,
  submodule: FolderSymlink,
};

interface Props {
  /** The depot path that holds the entries. */
  parent: string;
  entries: readonly Entry[];
  /** The revision to put in links. */
  v?: string;
  showsDeleted?: boolean;
}

function EntryLink(props: Props & { entry: Entry }): ReactNode {
  const { entry, entries, parent, v, showsDeleted } = props;
  const addressOf = use(Addresses);
  const { name, kind, deleted, modified } = entry;
  // Where a folder has taken a deleted file's name, or the reverse, the link leads to before that.
  const isReplaced = deleted && entries.some((other) => !other.deleted && other.name === name);
  const before = isReplaced && modified ? `@${modified.change - 1}` : undefined;
  const address = addressOf(`${parent}/${name}`, before ?? v);
  const option =
    showsDeleted && kind === 'folder' ? `${(before ?? v) ? '&' : '?'}showDeleted=true` : '';
  const Icon = ICONS[kind];
  return (
    <Link to={address + option} className={classes.entry} title={name} data-kind={kind}>
      <Icon />
      <bdi>{name}</bdi>
      {deleted && <small>{t('files.deleted')}</small>}
    </Link>
  );
}

export function EntryTable(props: Props): ReactNode {
  const columns: Column<Entry>[] = [
    { title: t('files.columns.name'), cell: (entry) => <EntryLink {...props} entry={entry} /> },
    {
      title: t('files.columns.change'),
      from: 'medium',
      cell: ({ modified }) => modified && <ChangeLink stamp={modified} />,
    },
    {
      title: t('files.columns.modified'),
      width: 'time',
      cell: ({ modified }) => modified && <Time at={modified.time} />,
    },
    {
      title: t('files.columns.size'),
      width: 88,
      cell: ({ size }) => size !== null && sizeLabel(size),
    },
  ];
  return (
    <LongTable
      columns={columns}
      rows={props.entries}
      keyOf={({ kind, name }) => `${kind} ${name}`}
    />
  );
}
