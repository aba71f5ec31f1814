import { ActionIcon, Anchor, Menu } from '@mantine/core';
import { t } from 'i18next';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Participation } from '../../../../models/contracts/reviews/review-management.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { call } from '../../../api/call.ts';
import { act, dataIn } from '../../../sync/review-view.ts';

/** Joining, leaving, and how the viewer takes part. */
export function ParticipationMenu({
  review,
  id: me,
}: {
  review: ReviewView;
  id: string;
}): ReactNode {
  const params = { id: review.id };
  const { required, minimumRequired, notificationsDisabled } = dataIn(review, me);
  const change = (body: Participation): void =>
    act(call('PATCH /reviews/:id/participation', { params, body }));

  if (!review.participants.includes(me)) {
    return (
      <Anchor
        component="button"
        inherit
        aria-label={t('manage.join')}
        onClick={() => act(call('POST /reviews/:id/join', { params, body: {} }))}
      >
        {t('manage.joinBriefly')}
      </Anchor>
    );
  }
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon size={24} aria-label={t('manage.ownPart')}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => change({ notificationsDisabled: !notificationsDisabled })}>
          {t(notificationsDisabled ? 'manage.unmute' : 'manage.mute')}
        </Menu.Item>
        {me !== review.author && (
          <>
            <Menu.Item
              disabled={minimumRequired === true}
              onClick={() => change({ required: !required })}
            >
              {t(required ? 'manage.makeOptional' : 'manage.makeRequired')}
            </Menu.Item>
            <Menu.Item
              disabled={minimumRequired !== undefined}
              onClick={() => act(call('DELETE /reviews/:id/leave', { params, body: {} }))}
            >
              {t('manage.leave')}
            </Menu.Item>
          </>
        )}
        {minimumRequired !== undefined && <Menu.Label>{t('requirement.retained')}</Menu.Label>}
      </Menu.Dropdown>
    </Menu>
  );
}
