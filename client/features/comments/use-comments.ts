import type { Comment } from '../../../models/contracts/comments.ts';
import { tasksIn } from '../../../models/rules/comments.ts';
import { useRoom } from '../../sync/rooms.ts';

const NONE: readonly Comment[] = [];

export function useReviewComments(review: number): readonly Comment[] {
  return useRoom('review', review).data?.comments ?? NONE;
}

export function useOpenTaskCount(review: number): number {
  return tasksIn(useReviewComments(review)).filter(({ taskState }) => taskState === 'open').length;
}
