import { type RefObject, useEffect, useLayoutEffect, useState } from 'react';

const FIELD_CHANGES: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributeFilter: ['value', 'required', 'disabled'],
};

/** Whether the browser finds every field of a form valid. */
export function useValidity(form: RefObject<HTMLFormElement | null>): boolean {
  const [isValid, setValid] = useState(true);
  useLayoutEffect(() => setValid(form.current?.matches(':valid') ?? true));

  // A field with state of its own, such as a Select, can change while the form does not render.
  useEffect(() => {
    const element = form.current;
    if (!element) return undefined;
    const observer = new MutationObserver(() => setValid(element.matches(':valid')));
    observer.observe(element, FIELD_CHANGES);
    return (): void => observer.disconnect();
  }, [form]);
  return isValid;
}
