import { t } from 'i18next';
import type { SessionUser } from '../../models/contracts/people/site.ts';
import { pageData } from '../api/stores.ts';

export type Destination = [path: string, title: string];

export type DestinationGroup = 'main' | 'work' | 'people' | 'automation' | 'system';

/** The pages that the top bar offers. `main` stands in the bar, and the others in its menu. */
export function groupedDestinations(
  user: SessionUser | null,
): Record<DestinationGroup, Destination[]> {
  const only = (isOffered: unknown, ...pages: Destination[]): Destination[] =>
    isOffered ? pages : [];
  return {
    main: [
      ['/reviews', t('reviews.title')],
      ['/projects', t('projects.title')],
      ['/files', t('files.title')],
      ['/changes', t('changes.title')],
      ['/activity', t('activity.title')],
    ],
    work: [
      ['/depots', t('depots.title')],
      ['/jobs', t('jobs.title')],
      ['/wall', t('wall.title')],
    ],
    automation: [
      ...only(
        pageData().config.workflow.enabled,
        ['/workflows', t('workflows.title')],
        ['/testdefinitions', t('definitions.title')],
      ),
      ...only(user, ['/webhooks', t('webhooks.title')]),
    ],
    people: [['/groups', t('groups.title')], ...only(user?.isAdmin, ['/users', t('users.title')])],
    system: [
      ...only(user?.isAdmin, ['/info', t('info.title')]),
      ['/help', t('help.title')],
      ['/api-reference', t('apiReference.title')],
    ],
  };
}

/** The same for the palette, the most visited first. */
export function destinationsFor(user: SessionUser | null): Destination[] {
  return Object.values(groupedDestinations(user)).flat();
}
