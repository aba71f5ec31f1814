import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../../../api/session.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Picker } from '../../repositories/depots/Pickers.tsx';
import { ALL_PROJECTS, MY_PROJECTS } from './list-query.ts';
import type { ProjectChoice } from './use-project-filter.ts';

export function ProjectFilter({ project }: { project: ProjectChoice }): ReactNode {
  const { within, value, choose } = project;
  const user = useUser();
  const known = useRoom('directory').data?.projects;
  const projects = known?.filter(({ id }) => !within || id === within) ?? [];
  // The filter shows while projects load, since most servers have some and it would shift the rest.
  if (known && projects.length === 0) return null;

  const places = projects.flatMap(({ id, name, branches }) => [
    ...(within ? [] : [{ value: id, label: name }]),
    ...branches.map((branch) => ({
      value: `${id}:${branch.id}`,
      label: within ? branch.name : `${name}: ${branch.name}`,
    })),
  ]);
  const all = t(within ? 'filters.allBranches' : 'projects.filter.all');
  const mine = user && !within ? [{ value: MY_PROJECTS, label: t('projects.filter.mine') }] : [];
  return (
    <Picker
      aria-label={t('projects.filter.label')}
      placeholder={all}
      data={[{ value: ALL_PROJECTS, label: all }, ...mine, ...places]}
      value={value === ALL_PROJECTS ? null : value}
      onChange={(chosen) => choose(chosen ?? ALL_PROJECTS)}
    />
  );
}
