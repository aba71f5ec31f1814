// Between asking for a dialog and its taking the focus, the page would read typing as shortcuts.
// An unseen field takes it instead. Being a real field, it also takes pasted and composed text.
import { t } from 'i18next';
import { useEffect, useState } from 'react';
import { TEXT_FIELDS } from './text-fields.ts';

/** For each unseen field, what it took the focus from. */
const origins = new WeakMap<Element, HTMLElement>();

function focusOrigin(): HTMLElement {
  const active = document.activeElement as HTMLElement;
  return origins.get(active) ?? active;
}

/** Gives the focus back, on unmounting, to what had it when the component was asked for. */
export function useFocusReturn(): void {
  const [opener] = useState(focusOrigin);
  useEffect(() => () => opener.focus({ preventScroll: true }), [opener]);
}

async function retype(field: HTMLElement, text: string, isSent: boolean): Promise<void> {
  const pieces = field.matches('textarea') ? [text] : text.split(/(\n)/);
  const enter = { key: 'Enter', code: 'Enter', bubbles: true, cancelable: true };
  for (const piece of pieces.filter(Boolean)) {
    // The field must have placed its caret, and rendered the piece before.
    await Promise.resolve();
    if (document.activeElement !== field) return;
    if (piece === '\n') field.dispatchEvent(new KeyboardEvent('keydown', enter));
    // Unlike setting the value, this respects the selection and the length limit, and can be undone.
    else document.execCommand('insertText', false, piece);
  }
  await Promise.resolve();
  if (isSent) field.dispatchEvent(new KeyboardEvent('keydown', { ...enter, ctrlKey: true }));
}

/**
 * Takes the typing until a dialog or a text field takes the focus, and then passes it on. Escape
 * calls `onCancel`. Returns a function that stops it early.
 */
export function catchTyping(onCancel: () => void): () => void {
  const box = document.createElement('textarea');
  box.ariaLabel = t('common.loading');
  box.style.cssText = 'position:fixed;top:0;opacity:0;pointer-events:none;font-size:16px';
  // The dialog may have no field, so a phone's keyboard stays down.
  if (matchMedia('(pointer: coarse)').matches) box.inputMode = 'none';
  origins.set(box, focusOrigin());
  let isSent = false;

  function stop(): void {
    box.onblur = null;
    if (document.activeElement === box) origins.get(box)?.focus({ preventScroll: true });
    box.remove();
  }

  box.onkeydown = ({ key, ctrlKey, metaKey }): void => {
    if (key === 'Enter' && (ctrlKey || metaKey)) isSent = true;
    if (key !== 'Escape') return;
    stop();
    onCancel();
  };
  box.onblur = ({ relatedTarget }): void => {
    const next = relatedTarget as HTMLElement | null;
    if (!next?.closest(`[role="dialog"], ${TEXT_FIELDS}`)) {
      // A menu that closes gives the focus to its button.
      if (next) origins.set(box, next);
      queueMicrotask(() => box.focus());
      return;
    }
    queueMicrotask(stop);
    if (next.matches(TEXT_FIELDS)) void retype(next, box.value, isSent);
  };
  document.body.append(box);
  box.focus();
  return stop;
}
