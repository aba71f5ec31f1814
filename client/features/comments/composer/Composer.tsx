import { lazyPart } from '../../../ui/lazy-part.tsx';
import { StandIn } from './StandIn.tsx';

/** Writes the comment for a slot. */
export const Composer = lazyPart(
  async () => (await import('./CommentComposer.tsx')).CommentComposer,
  StandIn,
);
