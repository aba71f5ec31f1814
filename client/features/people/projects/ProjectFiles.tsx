import { t } from 'i18next';
import { Folder, GitBranch } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'react-router';
import type { BranchView, ProjectView } from '../../../../models/contracts/people/projects.ts';
import { rootsOf } from '../../../../models/rules/people/branch-paths.ts';
import { type Column, DataTable } from '../../../ui/lists/DataTable.tsx';
import { projectPath } from '../../../ui/people/ProjectLinks.tsx';
import { EmptyState } from '../../../ui/States.tsx';
import { FileBrowser } from '../../repositories/files/FileBrowser.tsx';
import { addressUnder } from '../../repositories/places/address.ts';
import { DepotPath } from '../../repositories/places/DepotPath.tsx';
import classes from './projects.module.css';
import { usePathAfterTab } from './use-path-after-tab.ts';

interface Root {
  branch: BranchView;
  path: string;
}

/** The paths of the project's branches, and the file browser below them. */
export function ProjectFiles({ project }: { project: ProjectView }): ReactNode {
  const start = projectPath(project.id, 'files');
  const addressOf = useMemo(() => addressUnder(start), [start]);
  const path = usePathAfterTab();
  if (path) return <FileBrowser path={path} addressOf={addressOf} />;

  const roots = project.branches.flatMap((branch) =>
    rootsOf(branch.paths).map((root): Root => ({ branch, path: root })),
  );
  if (roots.length === 0) return <EmptyState icon={GitBranch} title={t('projects.noBranches')} />;
  const columns: Column<Root>[] = [
    {
      title: t('projects.path'),
      cell: (root) => (
        <Link to={addressOf(root.path)} className={classes.root}>
          <Folder /> <DepotPath path={root.path} />
        </Link>
      ),
    },
    { title: t('projects.branch'), width: 200, cell: ({ branch }) => <bdi>{branch.name}</bdi> },
  ];
  return (
    <DataTable columns={columns} rows={roots} keyOf={(root) => `${root.branch.id} ${root.path}`} />
  );
}
