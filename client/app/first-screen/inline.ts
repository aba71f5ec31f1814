// Runs at the top of a page that the server has rendered, before any of it is painted.
import { areTrue } from '../../api/read-fact.ts';
import { keepEarlyInput } from './early-input.ts';
import { assumedFacts } from './handover.ts';

const root = document.getElementById('app') as HTMLElement;

function loadApp(): void {
  const link = document.getElementById('script') as HTMLLinkElement;
  document.head.append(Object.assign(document.createElement('script'), { src: link.href }));
}

// React must find only its own elements here.
document.currentScript?.remove();
// HTML that rests on a wrong assumption would jump when the app replaces it.
const assumed = assumedFacts(root);
root.hidden = assumed === null || !areTrue(assumed);
keepEarlyInput();

document.addEventListener('DOMContentLoaded', () => {
  // The app would hold up the first paint. A tab in the background is not painted at all.
  if (root.hidden || document.hidden) loadApp();
  else requestAnimationFrame(() => setTimeout(loadApp));
});
