import { t } from 'i18next';
import type { SessionUser } from '../../models/contracts/site.ts';

export type Destination = [path: string, title: string];

/** The pages that the top bar and the palette offer, the most visited first. */
export function destinationsFor(user: SessionUser | null): Destination[] {
  const open: Destination[] = [
    ['/reviews', t('reviews.title')],
    ['/projects', t('projects.title')],
    ['/files', t('files.title')],
    ['/changes', t('changes.title')],
    ['/activity', t('activity.title')],
    ['/wall', t('palette.wall')],
    ['/groups', t('groups.title')],
    ['/depots', t('depots.title')],
  ];
  return user?.isAdmin ? [...open, ['/users', t('users.title')]] : open;
}
