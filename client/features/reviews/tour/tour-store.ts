import { proxy, type ref } from 'valtio';
import type { StepInput } from '../../../../models/contracts/comments/tours.ts';
import type { LineSelection } from '../../../../models/contracts/reviews/presence.ts';
import { defineStore } from '../../../api/stores.ts';

/** Where a new stop would be. */
export type StopPlace = Omit<StepInput, 'text'>;

/** A stop's place in the version on screen. It has no lines if they are outdated. */
export interface ShownStop {
  file: string;
  lines: LineSelection | null;
}

type Ref<Value extends object> = ReturnType<typeof ref<Value>>;

interface TourState {
  isOpen: boolean;
  /** What the diff tints. */
  shown: Ref<ShownStop> | null;
  /** The diff is to scroll to that stop, and resets this once it has. */
  wantsScroll: boolean;
  /** The reader's selection or cursor. */
  place: Ref<StopPlace> | null;
  /** The selections that a presenter has rested on. */
  presented: Ref<StopPlace[]> | null;
}

export const NO_TOUR: TourState = {
  isOpen: false,
  shown: null,
  wantsScroll: false,
  place: null,
  presented: null,
};

/** What the tour's card and the diff tell each other. */
export const tour = defineStore(() => proxy({ ...NO_TOUR }));
