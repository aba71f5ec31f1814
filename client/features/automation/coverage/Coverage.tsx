// What the review page holds of coverage. The rest is loaded for a version that has some.
import { type ReactNode, useState } from 'react';
import { GutterMarks, type MarkOf } from '../../../diff/lines/LineRow.tsx';
import { lazyPart } from '../../../ui/lazy-part.tsx';
import { type OfVersion, useCoverageRevision } from './use-coverage-revision.ts';

const MarkLoader = lazyPart(async () => (await import('./MarkLoader.tsx')).MarkLoader);
export const UntestedLines = lazyPart(async () => (await import('./Untested.tsx')).Untested);

/** Marks the gutters of the diffs inside it. */
export function WithCoverage({
  children,
  ...version
}: OfVersion & { children: ReactNode }): ReactNode {
  const [marks, setMarks] = useState<{ of: MarkOf } | null>(null);
  const isMeasured = useCoverageRevision(version) !== '';
  return (
    <GutterMarks value={marks?.of ?? null}>
      {children}
      {isMeasured && <MarkLoader {...version} onChange={setMarks} />}
    </GutterMarks>
  );
}
