import { describe, expect, it } from 'vitest';
import { nestedReplies, threadsOf } from './threads.ts';

const comment = (id, parent) => ({ id, context: { comment: parent } });

describe('a thread', () => {
  it('reads with each reply under the comment that it answers', () => {
    const [thread, other] = threadsOf([
      comment(1),
      comment(2, 1),
      comment(3, 1),
      comment(4),
      comment(5, 2),
      comment(6, 5),
    ]);
    expect(nestedReplies(thread).map(({ reply, depth }) => [reply.id, depth])).toEqual([
      [2, 1],
      [5, 2],
      [6, 3],
      [3, 1],
    ]);
    expect(nestedReplies(other)).toEqual([]);
  });
});
