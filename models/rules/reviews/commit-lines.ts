// A comment belongs to a version, also if it is written on one of that version's commits.
import type { LineMap } from '../../contracts/reviews/commits.ts';
import type { LineAddress } from '../repositories/diffs/diff-lines.ts';
import { portLine, reversed } from '../repositories/diffs/porting.ts';

type Sides = Pick<LineMap, 'left' | 'right'>;

/** Null if other commits have changed the line. The right side wins where it has both. */
function follow(
  { leftLine, rightLine }: LineAddress,
  { left, right }: Sides,
): { leftLine: number } | { rightLine: number } | null {
  const onRight = rightLine && right && portLine(rightLine, right);
  if (onRight) return { rightLine: onRight };
  const onLeft = leftLine && left && portLine(leftLine, left);
  return onLeft ? { leftLine: onLeft } : null;
}

/** Where a line of a commit's diff is in the whole diff. */
export function lineInVersion(line: LineAddress, map: Sides): ReturnType<typeof follow> {
  return follow(line, map);
}

/** Where a line of the whole diff is in a commit's diff. */
export function lineInCommit(line: LineAddress, { left, right }: Sides): ReturnType<typeof follow> {
  return follow(line, { left: left && reversed(left), right: right && reversed(right) });
}
