import { createContext } from 'react';

/** The version of a review that is on screen. A change and a job have none. */
export const ShownVersion = createContext<number | undefined>(undefined);
