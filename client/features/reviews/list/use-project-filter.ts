import { useEffect, useRef } from 'react';
import { useLocation, useNavigationType } from 'react-router';
import { browserFact } from '../../../api/browser-facts.ts';
import { writeStoredText } from '../../../api/storage.ts';
import { defineStore } from '../../../api/stores.ts';
import { isOwnProject, useDirectory } from '../../../sync/directory.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { ALL_PROJECTS, type ListScope, MY_PROJECTS } from './list-query.ts';

const STORAGE_KEY = 'swarm.project.filter';

export interface ProjectChoice {
  /** On a project's page, only its branches are offered. */
  within: string | undefined;
  value: string;
  choose(value: string): void;
  forget(): void;
}

/** The entries of the browser's history that have shown the list. */
const visited = defineStore(() => new Set<string>());

/**
 * The address alone decides, so Back undoes the filter. The last choice is remembered, and written
 * into the address of a list that is opened without any filter.
 */
export function useProjectFilter({ within, depot }: ListScope): ProjectChoice {
  const [params, edit] = useQueryString();
  const { key, search } = useLocation();
  const isPop = useNavigationType() === 'POP';
  const { revision, projects } = useDirectory();
  const value = params.get('project') || ALL_PROJECTS;
  const remembers = !within && !depot;
  const shownKey = useRef<string | null>(null);

  function remember(chosen: string): void {
    if (remembers) writeStoredText(STORAGE_KEY, chosen === ALL_PROJECTS ? null : chosen);
  }

  function recall(): void {
    const project = browserFact('stored', STORAGE_KEY) ?? '';
    // What was remembered may be gone by now, or may have been someone else's.
    const isKnown =
      project === MY_PROJECTS
        ? projects.some(isOwnProject)
        : projects.some(({ id }) => id === project.split(':')[0]);
    if (isKnown) edit({ project }, { replace: true });
  }

  useEffect(() => {
    if (!remembers || !revision || shownKey.current === key) return;
    if (isPop && visited().has(key)) remember(value);
    else if (shownKey.current === null && search === '') recall();
    shownKey.current = key;
    visited().add(key);
  });

  function choose(chosen: string): void {
    remember(chosen);
    edit({ project: chosen === ALL_PROJECTS ? '' : chosen });
  }
  return { within, value, choose, forget: () => remember(ALL_PROJECTS) };
}
