import type { BranchHead, Pointer } from '../../../../models/db/records.ts';
import type { DepotWrite } from '../../repositories/index.ts';
import type { BranchMove } from '../../reviews/index.ts';

/** What one update of a push would do. */
export interface Plan {
  writes: DepotWrite[];
  /** Lines for the pusher's terminal. */
  messages?: string[];
  storedAs?: Pointer;
  /** The reviews that it makes or continues, also where nothing differs. */
  reviews?: number[];
  /** The branch whose new commits become submitted changes. */
  advances?: BranchHead;
  branchMove?: BranchMove;
}
