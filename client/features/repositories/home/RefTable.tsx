import { t } from 'i18next';
import { GitBranch, Search, SearchX, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RefQuery, RefRow } from '../../../../models/contracts/landing/refs.ts';
import { call } from '../../../api/call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { MoreRows } from '../../../ui/lists/LiveList.tsx';
import lists from '../../../ui/lists/list-page.module.css';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { ChangeLink } from '../places/Stamps.tsx';

const SHORT_COMMIT = 10;

interface Props {
  depot: string;
  kind: RefQuery['kind'];
  nameOf(row: RefRow): ReactNode;
  /** After those that branches and tags both have. */
  columns: Column<RefRow>[];
  /** The rows are read again when this changes, as they are after a push. */
  revision?: string;
}

function lastChangeColumns(): Column<RefRow>[] {
  return [
    {
      title: t('depotHome.commit'),
      width: 100,
      from: 'wide',
      cell: ({ commit }) => <code title={commit}>{commit.slice(0, SHORT_COMMIT)}</code>,
    },
    {
      title: t('files.columns.change'),
      from: 'wide',
      cell: ({ last }) => last && <ChangeLink stamp={last} />,
    },
    {
      title: t('files.columns.modified'),
      width: 'time',
      from: 'medium',
      cell: ({ last }) => last && <Time at={last.time} />,
    },
  ];
}

/** A depot's branches or tags, under a search by name. */
export function RefTable({ depot, kind, nameOf, columns, revision }: Props): ReactNode {
  const [params, edit] = useQueryString();
  const keywords = params.get('keywords') ?? '';
  const mark = useRoom('files', depot).data?.mark;
  const pages = usePages({
    key: ['refs', depot, kind, keywords],
    fetchPage: async (last: RefRow | undefined, max: number) => {
      const query = { kind, keywords, after: last?.name, max };
      return (await call('GET /depots/:name/refs', { params: { name: depot }, query })).refs;
    },
    revision: `${mark} ${revision}`,
  });
  const { read, failure, loadMore } = pages;
  const name: Column<RefRow> = { title: t('files.columns.name'), cell: nameOf };

  function rows(): ReactNode {
    if (!read) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
    if (read.rows.length === 0) {
      if (keywords) return <EmptyState icon={SearchX} title={t('filters.nothingFound')} />;
      const icon = kind === 'tag' ? Tag : GitBranch;
      return <EmptyState icon={icon} title={t(`depotHome.empty.${kind}`)} />;
    }
    return (
      <>
        <DataTable
          columns={[name, ...lastChangeColumns(), ...columns]}
          rows={read.rows}
          keyOf={(row) => row.name}
        />
        {(read.hasMore || failure) && <MoreRows key={read.rows.length} list={pages} />}
      </>
    );
  }

  return (
    <>
      <search className={lists.filters}>
        <FilterInput
          type="search"
          className={lists.wideField}
          label={t(`depotHome.find.${kind}`)}
          leftSection={<Search />}
          maxLength={200}
          value={keywords}
          appliesOn="pause"
          onApply={(text) => edit({ keywords: text }, { replace: keywords !== '' })}
        />
      </search>
      {rows()}
    </>
  );
}
