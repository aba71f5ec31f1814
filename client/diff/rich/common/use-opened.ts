import { useState } from 'react';

const opened = new WeakSet<object>();

/** Whether the reader has opened something. It stays so when its row scrolls away and back. */
export function useOpened(thing: object): [isOpen: boolean, toggle: () => void] {
  const [isOpen, setOpen] = useState(() => opened.has(thing));
  function toggle(): void {
    if (isOpen) opened.delete(thing);
    else opened.add(thing);
    setOpen(!isOpen);
  }
  return [isOpen, toggle];
}
