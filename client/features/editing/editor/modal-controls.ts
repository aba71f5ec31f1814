import { createContext } from 'react';

/** Null where the editor is a page of its own. */
export const ModalControls = createContext<{ close(): void } | null>(null);
