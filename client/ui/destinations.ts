import { t } from 'i18next';
import type { SessionUser } from '../../models/contracts/people/site.ts';
import { pageData } from '../api/stores.ts';

export type Destination = [path: string, title: string];

/** The pages that the top bar and the palette offer, the most visited first. */
export function destinationsFor(user: SessionUser | null): Destination[] {
  const automation: Destination[] = [
    ['/workflows', t('workflows.title')],
    ['/testdefinitions', t('definitions.title')],
  ];
  const open: Destination[] = [
    ['/reviews', t('reviews.title')],
    ['/projects', t('projects.title')],
    ['/files', t('files.title')],
    ['/changes', t('changes.title')],
    ['/activity', t('activity.title')],
    ['/jobs', t('jobs.title')],
    ['/wall', t('wall.title')],
    ['/groups', t('groups.title')],
    ['/depots', t('depots.title')],
    ...(pageData().config.workflow.enabled ? automation : []),
    ...(user ? [['/webhooks', t('webhooks.title')] satisfies Destination] : []),
  ];
  const administration: Destination[] = [
    ['/users', t('users.title')],
    ['/info', t('info.title')],
  ];
  const help: Destination[] = [
    ['/help', t('help.title')],
    ['/api-reference', t('apiReference.title')],
  ];
  return [...open, ...(user?.isAdmin ? administration : []), ...help];
}
