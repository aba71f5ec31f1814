import { MINUTE } from '../../../../models/rules/durations.ts';
import type { Feature } from '../../feature.ts';
import { mailComments } from './batches.ts';
import { mailDigest, planDigests } from './digest.ts';
import { notify } from './dispatch.ts';
import { inboxBroadcasts, inboxRooms } from './inbox.ts';
import { mailNotification } from './mail.ts';
import { eraseNotifications, notificationProjection } from './reactions.ts';
import { notificationRoutes } from './routes.ts';

export const notifications = {
  owns: ['inbox', 'commentBatches', 'notificationChoices'],
  routes: notificationRoutes,
  rooms: inboxRooms,
  broadcasts: inboxBroadcasts,
  projection: notificationProjection,
  preload: ({ db }, _reviews, comments) => db.comments.preload(comments),
  tasks: {
    notify,
    'mail.comments': mailComments,
    'mail.notification': mailNotification,
    'mail.digest': mailDigest,
  },
  periodicJobs: [{ everySeconds: 10 * MINUTE, run: planDigests }],
  erase: eraseNotifications,
} satisfies Feature;
