import { changesPath } from './changes-address.ts';

export const DEPOT_TABS = [
  'code',
  'search',
  'reviews',
  'commits',
  'branches',
  'tags',
  'queue',
  'settings',
] as const;
export type DepotTab = (typeof DEPOT_TABS)[number];

export function depotPath(name: string, tab: DepotTab = 'code'): string {
  if (tab === 'commits') return changesPath(name);
  return `/depots/${encodeURIComponent(name)}${tab === 'code' ? '' : `/${tab}`}`;
}
