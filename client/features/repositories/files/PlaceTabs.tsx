import { Anchor } from '@mantine/core';
import { t } from 'i18next';
import { FolderOpen, History } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation } from 'react-router';
import type {
  FilePage,
  FolderPage,
  Place,
} from '../../../../models/contracts/repositories/files.ts';
import { numberAndId, shortId } from '../../../../models/rules/repositories/commit-ids.ts';
import { changeSpecIn } from '../../../../models/rules/repositories/revisions.ts';
import { useCall } from '../../../api/use-call.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import { EmptyState } from '../../../ui/States.tsx';
import { TabLinks } from '../../../ui/TabLinks.tsx';
import { ChangeList } from '../changes/ChangeList.tsx';
import { depotPathOf } from '../places/address.ts';
import { EntryTable } from './EntryTable.tsx';
import { FileView } from './FileView.tsx';
import classes from './files.module.css';
import { Readme } from './Readme.tsx';
import { LastRevision, RevisionSlider, RevisionTable } from './Revisions.tsx';

interface Props<Page> {
  page: Page;
  v: string | undefined;
}

type Tab = 'view' | 'history' | 'commits';

/** Any other hash, such as a line's, belongs to the first tab. */
function useTabs(ids: [Tab, ...Tab[]], counts: { history?: number } = {}): [Tab, ReactNode] {
  const { hash } = useLocation();
  const current = ids.find((id) => hash === `#${id}`) ?? ids[0];
  const tabs = ids.map((id) => ({
    id,
    label: t(`files.tabs.${id}`),
    count: id === 'history' ? counts.history : undefined,
  }));
  return [current, <TabLinks key="tabs" tabs={tabs} current={current} />];
}

function noFilters(): void {}

function Commits({ place }: { place: Place }): ReactNode {
  const path = depotPathOf(place);
  const filter = useMemo(() => ({ path }), [path]);
  const visit = useVisit();
  return <ChangeList key={visit} filter={filter} onClear={noFilters} onRangeChecked={noFilters} />;
}

function PastNotice({ place, children }: { place: Place; children?: ReactNode }): ReactNode {
  const [, edit] = useQueryString();
  return (
    <div className={classes.past}>
      <History />
      {t('files.atChange', {
        change: place.change ? numberAndId(place.change, place.commit) : shortId(place.commit),
      })}
      <Anchor component="button" inherit onClick={() => edit({ v: '' })}>
        {t('files.latest')}
      </Anchor>
      {children}
    </div>
  );
}

function Folder({ page: { place, entries, deleted }, v }: Props<FolderPage>): ReactNode {
  const { hash } = useLocation();
  const [params] = useQueryString();
  if (hash === '#commits') return <Commits place={place} />;
  const folder = depotPathOf(place);
  const table = {
    parent: folder,
    entries,
    v: changeSpecIn(v),
    showsDeleted: params.has('showDeleted'),
  };
  return (
    <>
      {v && <PastNotice place={place} />}
      {deleted && <p className={classes.note}>{t('files.deletedFolder')}</p>}
      {entries.length === 0 ? (
        <EmptyState icon={FolderOpen} title={t('files.empty.folder')} />
      ) : (
        <EntryTable {...table} />
      )}
      {!deleted && <Readme folder={folder} v={table.v} revision={place.commit} />}
    </>
  );
}

function FileTabs({ page, v }: Props<FilePage>): ReactNode {
  const { place } = page;
  const path = depotPathOf(place);
  const history = useCall('GET /revisions', { query: { path, v } }, place.commit);
  // The last list stays until the next is in, so that the slider keeps the focus.
  const [revisions, setRevisions] = useState(history.data?.revisions);
  if (history.data && history.data.revisions !== revisions) setRevisions(history.data.revisions);
  const shown = revisions?.find(({ selected }) => selected);
  const [tab, links] = useTabs(['view', 'history', 'commits'], { history: revisions?.length });
  return (
    <>
      <div className={classes.tabBar}>
        {links}
        {shown && <LastRevision revision={shown} />}
      </div>
      {tab === 'commits' && <Commits place={place} />}
      {tab === 'history' && <RevisionTable path={path} history={history} />}
      {tab === 'view' && v && (
        <PastNotice place={place}>
          {shown && <RevisionSlider rev={shown.rev} count={revisions?.[0]?.rev ?? 1} />}
        </PastNotice>
      )}
      {tab === 'view' && <FileView page={page} v={v} />}
    </>
  );
}

export function PlaceTabs({ page, v }: Props<FolderPage | FilePage>): ReactNode {
  return page.kind === 'folder' ? <Folder page={page} v={v} /> : <FileTabs page={page} v={v} />;
}
