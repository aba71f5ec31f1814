import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { isUnresolved } from '../../../../models/rules/comments/threads.ts';
import { inFolderOrder } from '../../../../models/rules/reviews/review-page.ts';
import { useComments } from '../common/use-comments.ts';

function useRoots(topic: Topic): Comment[] {
  const comments = useComments(topic);
  return useMemo(() => comments.filter(({ context }) => !context.comment), [comments]);
}

export function useUnresolvedCount(topic: Topic): number {
  return useRoots(topic).filter((root) => isUnresolved({ root })).length;
}

/** As the diff has them, followed by the threads that are on no file. */
function inDiffOrder(roots: readonly Comment[]): Comment[] {
  const onFiles = roots
    .flatMap((root) =>
      root.context.file ? { root, path: root.context.file, line: root.context.line ?? 0 } : [],
    )
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line);
  return [
    ...inFolderOrder(onFiles).map(({ root }) => root),
    ...roots.filter(({ context }) => !context.file),
  ];
}

/** Goes to the unresolved thread after the one that the URL names, and round. Absent if there is none. */
export function useNextUnresolved(topic: Topic): (() => void) | undefined {
  const roots = useRoots(topic);
  const navigate = useNavigate();
  if (!roots.some((root) => isUnresolved({ root }))) return undefined;

  return () => {
    // Not the router's copy, which lags behind a key that is pressed twice.
    const { hash, search } = window.location;
    const isOnTab = hash.startsWith('#comments');
    const ordered = isOnTab ? roots : inDiffOrder(roots);
    const after = ordered.findIndex(({ id }) => hash.endsWith(`,c${id}`)) + 1;
    const next = [...ordered.slice(after), ...ordered].find((root) => isUnresolved({ root }));
    if (!next) return;
    const to = isOnTab ? `#comments,c${next.id}` : hashOfComment(next);
    void navigate({ search, hash: to }, { preventScrollReset: true });
  };
}
