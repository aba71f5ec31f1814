/** Safari ends a conversion before it sends the Enter that ends it, and marks that only by this code. */
const INPUT_METHOD_KEY = 229;

/** Whether a key belongs to an input method, such as the Enter that confirms a Japanese word. */
export function isForInputMethod({ isComposing, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === INPUT_METHOD_KEY;
}

/** So no field, picker or dialog can take such a key for its own. The code editor needs them. */
export function hideInputMethodKeys(): void {
  function hide(event: KeyboardEvent): void {
    const isInEditor = event.target instanceof Element && event.target.closest('.monaco-editor');
    if (isForInputMethod(event) && !isInEditor) event.stopImmediatePropagation();
  }
  window.addEventListener('keydown', hide, { capture: true });
}
