import { proxy } from 'valtio';
import { defineStore } from '../../../api/stores.ts';

/** Its button is on the first screen, and the outline itself loads later. */
export const outline = defineStore(() => proxy({ isOpen: false }));

export function toggleOutline(): void {
  outline().isOpen = !outline().isOpen;
}
