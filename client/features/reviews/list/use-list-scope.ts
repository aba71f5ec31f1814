import { useMemo } from 'react';
import { Directory } from '../../../../models/rules/people/directory.ts';
import { isSameName } from '../../../../models/rules/people/principals.ts';
import type { Viewer } from '../../../../models/rules/reviews/review-criteria.ts';
import { useUser } from '../../../api/session.ts';
import { isOwnProject, useDirectory } from '../../../sync/directory.ts';
import type { ListScope } from './list-query.ts';

export function useListScope(within?: string, depot?: string): ListScope {
  const viewer = useUser()?.id ?? null;
  const { projects, groups } = useDirectory();
  return useMemo(
    () => ({
      viewer,
      within,
      depot,
      groups: groups.map(({ id }) => id),
      ownProjects: projects.filter(isOwnProject).map(({ id }) => id),
    }),
    [viewer, within, depot, groups, projects],
  );
}

/** The viewer, as the criteria of a list need them. */
export function useViewer(): Viewer {
  const id = useUser()?.id ?? null;
  const { groups } = useDirectory();
  return useMemo(() => {
    const directory = new Directory({ groups });
    const isIn = (group: string, name: string): boolean =>
      [...directory.membersOf(group)].some((member) => isSameName(member, name));
    const groupsOf = (name: string): string[] =>
      [...directory.groups.keys()].filter((group) => isIn(group, name));
    return { id, groupsOf };
  }, [id, groups]);
}
