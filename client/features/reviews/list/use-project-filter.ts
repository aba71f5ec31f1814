import { useMemo } from 'react';
import { useStoredChoice } from '../../../api/storage.ts';
import { isOwnProject, useDirectory } from '../../../sync/directory.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';

// No project's id has a star or a tilde.
export const ALL_PROJECTS = '*';
export const MY_PROJECTS = '~mine';

export interface ProjectChoice {
  /** On a project's page, only its branches are offered. */
  within: string | undefined;
  value: string;
  /** What the list is filtered by. */
  places: string[] | undefined;
  choose(value: string): void;
  forget(): void;
}

/** The URL decides, then what was chosen last. On a project's page, it never goes beyond that. */
export function useProjectFilter(within: string | undefined): ProjectChoice {
  const [params, edit] = useQueryString();
  const [stored, store] = useStoredChoice('swarm.project.filter');
  const { projects } = useDirectory();
  const own = projects
    .filter(isOwnProject)
    .map(({ id }) => id)
    .join(' ');

  // What was remembered may be gone by now, or may have been someone else's.
  const isKnown =
    stored === MY_PROJECTS ? own !== '' : projects.some(({ id }) => id === stored?.split(':')[0]);
  const remembered = !within && isKnown ? stored : null;
  const value = params.get('project') ?? remembered ?? ALL_PROJECTS;

  const wanted = value === MY_PROJECTS ? own || MY_PROJECTS : value;
  const places = useMemo(() => {
    if (within) return [wanted.startsWith(`${within}:`) ? wanted : within];
    return wanted === ALL_PROJECTS ? undefined : wanted.split(' ');
  }, [within, wanted]);

  const forget = (): void => (within ? undefined : store(''));
  function choose(chosen: string): void {
    const project = chosen === ALL_PROJECTS ? '' : chosen;
    if (!within) store(project);
    edit({ project });
  }
  return { within, value, places, choose, forget };
}
