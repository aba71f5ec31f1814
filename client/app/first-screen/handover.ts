// What the page's inline script shares with the app.
import type { BrowserFacts } from '../../../models/contracts/rendering.ts';

/** Sent to the document once the app answers to clicks and keys. */
export const READY_EVENT = 'waggle:ready';

/** Null if the server has not rendered the page. */
export function assumedFacts({ dataset }: HTMLElement): BrowserFacts | null {
  return JSON.parse(dataset.assumed ?? 'null');
}
