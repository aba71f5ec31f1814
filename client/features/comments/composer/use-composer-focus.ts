import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';
import { useSnapshot } from 'valtio';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { defineStore } from '../../../api/stores.ts';
import { type ComposerSlot, focus, keyOf } from '../../../sync/composers.ts';

/** A box that appears later than this has been scrolled back to, and must not take the focus. */
const HANDOVER_MS = 200;

/** The selection of each box that was removed while it had the focus. */
const handovers = defineStore(() => new Map<string, [start: number, end: number]>());

const slotKeys = new WeakMap<Element, string>();

/** Whether a slot's box has the focus, or has just been removed while it had. */
export function hadFocus(slot: ComposerSlot): boolean {
  const key = keyOf(slot);
  const { activeElement } = document;
  return handovers().has(key) || (activeElement !== null && slotKeys.get(activeElement) === key);
}

/** For a box that is about to go. In a diff, the focus returns to the row that it was opened on. */
export function leaveBox(box: HTMLElement | null): void {
  box?.closest<HTMLElement>('[data-row]')?.focus({ preventScroll: true });
}

/** Where the caret goes: at the end, or inside a final suggestion so that its fence stays whole. */
function caretIn(text: string): number {
  return suggestionIn(text)?.after === '' ? text.trimEnd().lastIndexOf('\n') : text.length;
}

/**
 * Focuses a slot's box when it is opened, and when it replaces one that was being typed in: after
 * the composer has loaded, or when its line has moved.
 */
export function useComposerFocus(slot: ComposerSlot): RefObject<HTMLTextAreaElement | null> {
  const input = useRef<HTMLTextAreaElement>(null);
  const key = keyOf(slot);
  const wantsFocus = useSnapshot(focus()).wanted === key;

  useLayoutEffect(() => {
    const box = input.current;
    if (box) slotKeys.set(box, key);
    const selection = handovers().get(key);
    if (selection) {
      box?.focus({ preventScroll: true });
      box?.setSelectionRange(...selection);
    }
    return (): void => {
      if (!box || document.activeElement !== box) return;
      handovers().set(key, [box.selectionStart, box.selectionEnd]);
      setTimeout(() => handovers().delete(key), HANDOVER_MS);
    };
  }, [key]);

  useEffect(() => {
    if (!wantsFocus || focus().wanted !== key) return;
    input.current?.focus();
    const caret = caretIn(input.current?.value ?? '');
    input.current?.setSelectionRange(caret, caret);
    focus().wanted = null;
  }, [wantsFocus, key]);
  return input;
}
