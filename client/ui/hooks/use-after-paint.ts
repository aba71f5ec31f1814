import { startTransition, useEffect, useState } from 'react';

/** False until the component has been on screen for a frame. */
export function useAfterPaint(): boolean {
  const [isPainted, setPainted] = useState(false);
  useEffect(() => {
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => startTransition(() => setPainted(true)));
    });
    return (): void => cancelAnimationFrame(frame);
  }, []);
  return isPainted;
}
