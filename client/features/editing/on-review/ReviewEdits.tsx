import type { ReactNode } from 'react';
import { useRoom } from '../../../sync/rooms.ts';
import { lazyPart } from '../../../ui/lazy-part.tsx';

const EditingNow = lazyPart(async () => (await import('./EditingNow.tsx')).EditingNow);
const ReviewChat = lazyPart(async () => (await import('../chat/ReviewChat.tsx')).ReviewChat);

/** Who is in a review's editor. Mostly nobody is, and nothing more is loaded. */
export function ReviewEdits({ review, canJoin }: { review: number; canJoin: boolean }): ReactNode {
  const edits = useRoom('edits').data?.edits.filter(
    (edit) => edit.review === review && edit.people.length > 0,
  );
  return edits && edits.length > 0 && <EditingNow edits={edits} canJoin={canJoin} />;
}

/** The way to a review's chat, once that has a message. */
export function ChatButton({ review }: { review: number }): ReactNode {
  const count = useRoom('chat', `reviews/${review}`).data?.messages.length ?? 0;
  return count > 0 && <ReviewChat review={review} count={count} />;
}
