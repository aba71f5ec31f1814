/**
 * A browser may freeze a page that is left, even one marked `no-store`, and show it again on Back.
 * A frozen page hears of no change of access, so it is frozen blank and then loaded anew.
 */
export function reloadWhenRestored(): void {
  window.addEventListener('pagehide', ({ persisted }) => {
    if (persisted) document.body.style.visibility = 'hidden';
  });
  window.addEventListener('pageshow', ({ persisted }) => {
    if (persisted) location.reload();
  });
}
