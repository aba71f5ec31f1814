import type { Pointer, PointerMove } from '../../models/db/records.ts';
import { Conflict } from '../core/errors.ts';
import type { CommitRange } from './depot.ts';

/** A move of a branch or a tag. Only these are shared with an upstream. */
export type SharedMove = PointerMove & { pointer: Extract<Pointer, { kind: 'branch' | 'tag' }> };

export function isShared(move: PointerMove): move is SharedMove {
  return move.pointer.kind === 'branch' || move.pointer.kind === 'tag';
}

/** The upstream refused the push, so nothing has moved there. */
export class PushRejected extends Conflict {}

/** A pointer is not where the mirror last saw it, so nothing has moved there. */
export class UpstreamMoved extends Conflict {
  constructor(url: string, name: string) {
    super(`${name} has moved at ${url}. Try again.`);
  }
}

/** A repository elsewhere, seen from its mirror. A failure is a refusal that names its address. */
export interface Upstream {
  readonly url: string;
  /** The moves that would make the depot's branches and tags the upstream's. */
  differences(): Promise<SharedMove[]>;
  /** Gets the commits that these moves lead to, and moves nothing. */
  download(moves: readonly Pick<SharedMove, 'to'>[]): Promise<void>;
  /** Pushes all moves atomically. After any error but the two above, the outcome is unknown. */
  push(moves: readonly SharedMove[]): Promise<void>;
  /** Sends the large files of these commits that the depot has and the upstream lacks. */
  sendLargeFiles(range: CommitRange): Promise<void>;
  /** Gets the large files of these commits that the upstream has and the depot lacks. */
  getLargeFiles(range: CommitRange): Promise<void>;
}
