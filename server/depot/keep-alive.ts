// Pointers that only keep a commit from being collected. Each is named after its commit, so
// making one again changes nothing.
import type { Pointer, PointerMove } from '../../models/db/records.ts';

export function isKeepAlivePointer(pointer: Pointer): boolean {
  return pointer.kind === 'dropped' || pointer.kind === 'formerHead';
}

export function keep(commit: string): PointerMove {
  return { pointer: { kind: 'dropped', commit }, from: null, to: commit };
}

/** Keeps what a branch or tag pointed at before it was rewritten or deleted. */
export function keepFormer(
  { kind, name }: { kind: 'branch' | 'tag'; name: string },
  commit: string,
): PointerMove {
  if (kind === 'tag') return keep(commit);
  return { pointer: { kind: 'formerHead', branch: name, commit }, from: null, to: commit };
}
