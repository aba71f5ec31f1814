import { t } from 'i18next';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import { useChosenEncoding } from '../../../diff/state/chosen-encoding.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { useCodeScope } from '../../../ui/code-search.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { Addresses, type AddressOf, filesPath } from '../places/address.ts';
import { Header } from './Header.tsx';
import { PlaceTabs } from './PlaceTabs.tsx';
import { TopLevel } from './TopLevel.tsx';
import { useBrowse } from './use-browse.ts';

interface PathProps {
  names: string[];
  /** Changes whenever what was read may be out of date. */
  revision: string | number;
}

function PathView({ names, revision }: PathProps): ReactNode {
  const [params] = useQueryString();
  const path = names.join('/');
  const v = params.get('v') || undefined;
  const options = { showDeleted: params.has('showDeleted'), large: params.has('large') };
  const encoding = useChosenEncoding(names[0] ?? '');
  const loaded = useBrowse({ path, v, encoding, ...options }, revision);
  const page = loaded.data;
  const place = page && 'place' in page ? page.place : null;
  const title = place ? placeName(place, place.path) : names.join(' › ') || t('files.title');
  useCodeScope(names[0], v ? place?.commit : place?.branch);
  const isForbidden = loaded.failure?.status === 403;

  function body(): ReactNode {
    if (isForbidden) return <EmptyState icon={Lock} title={t('files.forbidden')} />;
    if (!page) return <Unloaded of={loaded} />;
    if ('place' in page) return <PlaceTabs key={path} page={page} v={v} />;
    return <TopLevel key={path} names={names} entries={page.entries} />;
  }

  return (
    <>
      <PageTitle title={isForbidden ? t('files.notAllowed', { title }) : title} />
      <Header names={names} place={place} folder={page?.kind === 'folder' ? page : null} v={v} />
      {body()}
    </>
  );
}

/** Reads again after each push to the depot, and when access to it is taken away. */
function DepotView({ depot, names }: { depot: string; names: string[] }): ReactNode {
  const { data, failure } = useRoom('files', depot);
  // The page is fetched alongside the first snapshot, so that snapshot triggers no refetch.
  const [first, setFirst] = useState<string | null>(null);
  if (data && first === null) setFirst(data.mark);
  const news = data && first !== null && data.mark !== first ? data.mark : '';
  return <PathView names={names} revision={failure ? 'refused' : news} />;
}

/** Reads again when a depot becomes ready, or goes. */
function RootView(): ReactNode {
  const ready = useRoom('depots').data?.depots.filter(({ status }) => status === 'ready');
  return <PathView names={[]} revision={ready?.length ?? 0} />;
}

interface Props {
  /** A depot path. The empty one lists the depots. */
  path: string;
  addressOf?: AddressOf;
}

/** Everything at a depot path. Its revision, tab and options are in the page's URL. */
export function FileBrowser({ path, addressOf = filesPath }: Props): ReactNode {
  const names = namesIn(path);
  const [depot] = names;
  return (
    <Addresses value={addressOf}>
      {depot === undefined ? <RootView /> : <DepotView key={depot} depot={depot} names={names} />}
    </Addresses>
  );
}
