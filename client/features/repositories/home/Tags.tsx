import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RefRow } from '../../../../models/contracts/landing/refs.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import type { Column } from '../../../ui/lists/DataTable.tsx';
import { ArchiveButton } from '../files/ArchiveButton.tsx';
import { filesPath } from '../places/address.ts';
import classes from './home.module.css';
import { RefTable } from './RefTable.tsx';

export function Tags({ depot: { name: depot } }: { depot: DepotView }): ReactNode {
  const rootOf = ({ name }: RefRow): string => `${depot}/@${name}`;
  const download: Column<RefRow> = {
    title: t('files.download'),
    width: 168,
    untitled: true,
    cell: (tag) => (
      <div className={classes.end}>
        <ArchiveButton folder={{ path: rootOf(tag) }} />
      </div>
    ),
  };
  const nameOf = (tag: RefRow): ReactNode => (
    <div className={classes.name}>
      <Link to={filesPath(rootOf(tag))} title={tag.name}>
        {tag.name}
      </Link>
    </div>
  );
  return <RefTable depot={depot} kind="tag" nameOf={nameOf} columns={[download]} />;
}
