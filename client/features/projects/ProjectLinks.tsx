import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { AffectedMap } from '../../../models/contracts/projects.ts';
import { useDirectory } from '../../sync/directory.ts';

export function projectPath(id: string, tab = ''): string {
  return `/projects/${encodeURIComponent(id)}${tab && `/${tab}`}`;
}

/** The projects that something touches, each with its branches: "App: Main, Beta". */
export function ProjectLinks({
  projects,
  className,
}: {
  projects: AffectedMap;
  className?: string;
}): ReactNode {
  const known = useDirectory().projects;
  const places = Object.entries(projects).flatMap(([id, branchIds]) => {
    const project = known.find((one) => one.id === id);
    if (!project) return [];
    const branches = project.branches.filter((branch) => branchIds.includes(branch.id));
    const names = branches.map(({ name }) => name).join(', ');
    return [{ id, label: names ? `${project.name}: ${names}` : project.name }];
  });
  if (places.length === 0) return null;
  return (
    <span className={className} title={places.map(({ label }) => label).join('; ')}>
      {places.map(({ id, label }, index) => (
        <Fragment key={id}>
          {index > 0 && '; '}
          <Link to={projectPath(id)}>
            <bdi>{label}</bdi>
          </Link>
        </Fragment>
      ))}
    </span>
  );
}
