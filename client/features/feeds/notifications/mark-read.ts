import { useEffect } from 'react';
import { useMatch } from 'react-router';
import type { InboxItem } from '../../../../models/contracts/feeds/notifications.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';

/** With no ids, it marks all. The inbox's room tells every window. */
export function markRead(ids?: number[]): void {
  call('POST /inbox/read', { body: { ids } }).catch(reportFailure);
}

/** Opening a review marks its notifications as read. Later ones stay unread. */
export function useReadOnOpening(items: readonly InboxItem[] | undefined): void {
  const review = Number(useMatch('/reviews/:id/*')?.params.id);
  const isLoaded = items !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: later items must stay unread
  useEffect(() => {
    const news = items?.filter(({ isRead, details }) => !isRead && details.review === review) ?? [];
    if (news.length > 0) markRead(news.map(({ id }) => id));
  }, [review, isLoaded]);
}
