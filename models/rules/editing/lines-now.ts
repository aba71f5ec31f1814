import type { Edit } from '../../contracts/repositories/diffs.ts';
import { portLine } from '../repositories/diffs/porting.ts';

/** Where a line, numbered from 1, is after these edits. A rewritten one stays at what replaced it. */
export function lineAfter(line: number, edits: readonly Edit[]): number {
  return (
    portLine(line, edits) ?? (edits.find(({ before }) => before.end >= line)?.after.start ?? 0) + 1
  );
}
