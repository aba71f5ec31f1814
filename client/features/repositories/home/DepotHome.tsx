import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { NotFoundPage } from '../../../ui/ProblemPages.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { ImportStatus } from '../depots/ImportStatus.tsx';
import { FileBrowser } from '../files/FileBrowser.tsx';
import { DepotPage } from '../frame/DepotPage.tsx';
import { useDepot } from '../frame/use-depot.ts';
import { CodeSearch } from '../search/CodeSearch.tsx';
import { Branches } from './Branches.tsx';
import { DepotSettings } from './DepotSettings.tsx';
import { Tags } from './Tags.tsx';

/** The default branch, or else whatever branches there are. */
function Code({ depot: { name, defaultBranch } }: { depot: DepotView }): ReactNode {
  const mark = useRoom('files', name).data?.mark;
  const loaded = useCall('GET /depots/:name/branches', { params: { name } }, mark);
  if (!loaded.data) return <Unloaded of={loaded} />;
  const hasDefault = loaded.data.branches.some((branch) => branch.name === defaultBranch);
  return <FileBrowser path={hasDefault ? `${name}/${defaultBranch}` : name} />;
}

/** The other tabs belong to other areas, or have addresses of their own. */
const CONTENTS = {
  code: Code,
  search: CodeSearch,
  branches: Branches,
  tags: Tags,
  settings: DepotSettings,
};

function isTab(name: string): name is keyof typeof CONTENTS {
  return Object.hasOwn(CONTENTS, name);
}

export function DepotHome(): ReactNode {
  const { name = '', tab = 'code' } = useParams();
  const loaded = useDepot(name);
  const depot = loaded.data;
  if (!isTab(tab)) return <NotFoundPage />;
  const Content = depot?.status === 'ready' ? CONTENTS[tab] : ImportStatus;
  return (
    <DepotPage name={name} tab={tab}>
      {depot ? <Content key={name} depot={depot} /> : <Unloaded of={loaded} />}
    </DepotPage>
  );
}
