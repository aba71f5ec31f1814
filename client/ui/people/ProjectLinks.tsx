import { t } from 'i18next';
import { Fragment, type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { AffectedMap } from '../../../models/contracts/people/projects.ts';
import { useDirectory } from '../../sync/directory.ts';

const MAX_AT_FIRST = 3;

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
  const [showsAll, setShowsAll] = useState(false);
  const places = Object.entries(projects).flatMap(([id, branchIds]) => {
    const project = known.find((one) => one.id === id);
    if (!project) return [];
    const branches = project.branches.filter((branch) => branchIds.includes(branch.id));
    const names = branches.map(({ name }) => name).join(', ');
    return [{ id, label: names ? `${project.name}: ${names}` : project.name }];
  });
  if (places.length === 0) return null;
  const shown = showsAll ? places : places.slice(0, MAX_AT_FIRST);
  return (
    <span className={className} title={places.map(({ label }) => label).join('; ')}>
      {shown.map(({ id, label }, index) => (
        <Fragment key={id}>
          {index > 0 && '; '}
          <Link to={projectPath(id)}>
            <bdi>{label}</bdi>
          </Link>
        </Fragment>
      ))}
      {shown.length < places.length && (
        <>
          {'; '}
          <button type="button" onClick={() => setShowsAll(true)}>
            <u>{t('common.more', { count: places.length - shown.length })}</u>
          </button>
        </>
      )}
    </span>
  );
}
