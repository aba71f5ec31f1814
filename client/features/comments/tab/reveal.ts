const MAX_FRAMES = 120;
/** Rows around the comment are measured only as they appear, which moves it for a moment. */
const STEADY_FRAMES = 6;

/**
 * Brings the marked comment to the middle of the window, and flashes it. `approach` scrolls its
 * virtual row into being. Returns a way to stop.
 */
export function reveal(approach: () => void): () => void {
  let frame = 0;

  function step(framesLeft: number, steady: number): void {
    const comment = document.querySelector('article[data-marked]');
    if (comment) comment.scrollIntoView({ block: 'center' });
    else approach();

    if (steady === STEADY_FRAMES || framesLeft === 0) {
      comment?.animate(
        { background: ['var(--honey-wash)', 'var(--honey-wash)', 'transparent'] },
        2000,
      );
    } else {
      frame = requestAnimationFrame(() => step(framesLeft - 1, comment ? steady + 1 : 0));
    }
  }

  // After the router has put the new URL's scroll position back.
  frame = requestAnimationFrame(() => step(MAX_FRAMES, 0));
  return () => cancelAnimationFrame(frame);
}
