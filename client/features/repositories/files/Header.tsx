import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Folder, GitBranch, History, Tag } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import type { FolderPage, Place } from '../../../../models/contracts/repositories/files.ts';
import { changeSpecIn } from '../../../../models/rules/repositories/revisions.ts';
import { useCall } from '../../../api/use-call.ts';
import { Picker, useBranches } from '../depots/Pickers.tsx';
import { Addresses, depotPathOf } from '../places/address.ts';
import { AddFiles } from './add/AddFiles.tsx';
import { FolderMenu } from './FolderMenu.tsx';
import classes from './files.module.css';
import { GoToFile } from './GoToFile.tsx';
import { CloneButton, ShortLinkButton } from './Sharing.tsx';

interface Props {
  names: string[];
  /** Null above the branches, and until the page is in. */
  place: Place | null;
  v: string | undefined;
}

function Breadcrumb({ names, place, v }: Props): ReactNode {
  const addressOf = use(Addresses);
  // A branch is one step, however many slashes its name holds.
  const steps = place
    ? [place.depot, place.branch, ...place.path.split('/').filter(Boolean)]
    : names;
  const crumbs = [t('files.title'), ...steps].map((label, depth) => ({
    label,
    to: addressOf(steps.slice(0, depth).join('/'), depth > 1 ? changeSpecIn(v) : undefined),
  }));
  return (
    <nav aria-label={t('files.breadcrumb')} className={classes.breadcrumb}>
      {crumbs.slice(0, -1).map(({ label, to }) => (
        <span key={to}>
          <Link to={to}>
            <bdi>{label}</bdi>
          </Link>
        </span>
      ))}
      <h1>
        <bdi>{crumbs.at(-1)?.label}</bdi>
      </h1>
    </nav>
  );
}

function BranchSwitcher({ place }: { place: Place }): ReactNode {
  const addressOf = use(Addresses);
  const navigate = useNavigate();
  const branches = useBranches(place.depot);
  const [wantsTags, setWantsTags] = useState(false);
  const inDepot = wantsTags ? { params: { name: place.depot } } : null;
  const tags = useCall('GET /depots/:name/tags', inDepot).data?.tags ?? [];
  const isTag = place.branch.startsWith('@') && !branches.includes(place.branch);
  const own = (is: boolean): string[] => (is ? [place.branch] : []);
  const tagNames = tags.map(({ name }) => `@${name}`).filter((name) => !branches.includes(name));
  return (
    <Picker
      aria-label={t('files.branch')}
      className={classes.branch}
      leftSection={isTag ? <Tag /> : <GitBranch />}
      data={[
        { group: t('compare.branches'), items: [...new Set([...own(!isTag), ...branches])] },
        { group: t('compare.tags'), items: [...new Set([...own(isTag), ...tagNames])] },
      ]}
      value={place.branch}
      onDropdownOpen={() => setWantsTags(true)}
      onChange={(branch) => branch && navigate(addressOf(depotPathOf({ ...place, branch })))}
    />
  );
}

/** Switches a folder between its files and the commits to them. */
function HistoryLink(): ReactNode {
  const { search, hash } = useLocation();
  const isShown = hash === '#commits';
  return (
    <Button
      component={Link}
      to={{ search, hash: isShown ? '' : 'commits' }}
      variant="subtle"
      color="gray"
      c="var(--text)"
      leftSection={isShown ? <Folder /> : <History />}
    >
      {t(isShown ? 'files.tabs.browse' : 'files.tabs.history')}
    </Button>
  );
}

export function Header({ folder, ...props }: Props & { folder: FolderPage | null }): ReactNode {
  const { names, place, v } = props;
  const [depot] = names;
  return (
    <div className={classes.header}>
      {place && <BranchSwitcher place={place} />}
      <Breadcrumb {...props} />
      {depot && (
        <div className={classes.tools}>
          {folder && <HistoryLink />}
          {place && <GoToFile place={place} v={changeSpecIn(v)} />}
          {folder?.place.isHead && !folder.deleted && <AddFiles {...folder} />}
          {!folder && <ShortLinkButton place={place} />}
          <CloneButton depot={depot} />
          {folder && <FolderMenu key={names.join('/')} folder={folder} />}
        </div>
      )}
    </div>
  );
}
