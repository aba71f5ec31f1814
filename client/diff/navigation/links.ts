import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { LineAddress, Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';

/** What a hash on the files tab points at. */
export interface Link extends LineAddress {
  anchor: string;
  comment?: number;
}

/**
 * A file's anchor, then `,ll12` for an old line, `,lr12` or `,l12` for a new, `,c7` for a comment.
 */
const HASH = /^#([0-9a-f]{32})(?:,(ll|lr|l|c)(\d+))?$/;

export function parseLink(hash: string): Link | null {
  const [, anchor, kind, number] = HASH.exec(hash) ?? [];
  if (!anchor) return null;
  if (!kind) return { anchor };
  if (kind === 'c') return { anchor, comment: Number(number) };
  return { anchor, [kind === 'll' ? 'leftLine' : 'rightLine']: Number(number) };
}

export function linkToLine(file: Pick<FileView, 'anchor'>, side: Side, line: number): string {
  return `#${file.anchor},${side === 'left' ? 'll' : 'lr'}${line}`;
}
