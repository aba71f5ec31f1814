import { useMemo } from 'react';
import type { FileList, FileView } from '../../../../models/contracts/files/diffs.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { contentId } from '../../../../models/rules/diffs/diff-lines.ts';
import { type Loaded, useCall } from '../../../api/use-call.ts';
import type { Bases } from '../diff-store.ts';

function byPath({ files }: FileList): Map<string, FileView> {
  return new Map(files.map((file) => [file.path, file]));
}

function basesOf(between: FileList, earlier: FileList, later: FileList): Map<string, Bases> {
  const [inEarlier, inLater] = [byPath(earlier), byPath(later)];
  return new Map(
    between.files.map((file) => {
      const before = inEarlier.get(file.fromPath ?? file.path);
      const after = inLater.get(file.path);
      // A version that leaves a file alone has it as its base does.
      const leftBase = contentId(before ? before.left : file.left);
      const rightBase = contentId(after ? after.left : file.right);
      return [file.path, { leftBase, rightBase }];
    }),
  );
}

function isPending({ data, failure }: Loaded<unknown>): boolean {
  return !data && !failure;
}

/** Between two versions on different bases: what each file held in those bases. */
export function useBases(
  { id, versions }: ReviewView,
  { from = 0, to, max }: { from?: number; to: number; max: number },
  between: FileList | null,
): { bases: Map<string, Bases> | undefined; isLoading: boolean } {
  const wasRebased = from > 0 && versions[from - 1]?.base !== versions[to - 1]?.base;
  const inputFor = (version: number): { params: { id: number }; query: object } | null =>
    wasRebased ? { params: { id }, query: { to: version, max } } : null;
  const earlier = useCall('GET /reviews/:id/files', inputFor(from));
  const later = useCall('GET /reviews/:id/files', inputFor(to));

  const bases = useMemo(
    () =>
      between && earlier.data && later.data
        ? basesOf(between, earlier.data, later.data)
        : undefined,
    [between, earlier.data, later.data],
  );
  return { bases, isLoading: wasRebased && [earlier, later].some(isPending) };
}
