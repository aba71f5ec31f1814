/**
 * A browser may freeze a page that is left, even one marked `no-store`, and show it again on Back.
 * A frozen page misses changes of access, so it is hidden first and reloaded when restored.
 */
export function reloadWhenRestored(): void {
  window.addEventListener('pagehide', ({ persisted }) => {
    if (persisted) document.body.style.visibility = 'hidden';
  });
  window.addEventListener('pageshow', ({ persisted }) => {
    if (persisted) location.reload();
  });
}
