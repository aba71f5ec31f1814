import { useDebouncedValue } from '@mantine/hooks';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import {
  flawInPath,
  parsePath,
  reachesAnyOf,
  tidyPaths,
} from '../../../../models/rules/people/branch-paths.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Problem } from '../../../ui/States.tsx';

const TYPING_PAUSE_MS = 600;

function DepotWarning({ name, lines }: { name: string; lines: string[] }): ReactNode {
  const depots = useRoom('depots').data?.depots;
  const depot = depots?.find((one) => one.name === name);
  const { data } = useCall('GET /depots/:name/branches', depot ? { params: { name } } : null);
  if (depots && !depot) return <Problem>{t('projects.unknownDepot', { depot: name })}</Problem>;
  if (!depot || !data) return null;

  const { defaultBranch } = depot;
  const branches = [defaultBranch, ...data.branches.map((branch) => branch.name)];
  const path = lines.find((line) => !reachesAnyOf(line, branches));
  return path && <Problem>{t('projects.unknownBranch', { path, defaultBranch })}</Problem>;
}

/**
 * A mistyped path matches nothing, and so its project's rules and privacy hold for nothing. It can
 * still be saved, since its depot or branch may be yet to come.
 */
export function PathWarnings({ paths }: { paths: string }): ReactNode {
  const [settled] = useDebouncedValue(paths, TYPING_PAUSE_MS);
  const lines = tidyPaths([settled]).filter((line) => flawInPath(line) === null);
  const depotOf = (line: string): string => parsePath(line).depot;
  return [...new Set(lines.map(depotOf))].map((name) => (
    <DepotWarning key={name} name={name} lines={lines.filter((line) => depotOf(line) === name)} />
  ));
}
