import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { tasksIn } from '../../../../models/rules/comments/comments.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import { useRoom } from '../../../sync/rooms.ts';

const NONE: readonly Comment[] = [];

export function useComments(topic: Topic): readonly Comment[] {
  const { kind, id } = parseTopic(topic);
  return useRoom(kind, id).data?.comments ?? NONE;
}

export function useReviewComments(review: number): readonly Comment[] {
  return useComments(`reviews/${review}`);
}

export function useOpenTaskCount(review: number): number {
  return tasksIn(useReviewComments(review)).filter(({ taskState }) => taskState === 'open').length;
}
