import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** Scanners need this margin, and dark on light in either colour scheme. */
const QUIET_MODULES = 4;

export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = encode(text, { border: QUIET_MODULES });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      style={{ width: 200, height: 200, margin: '0 auto', borderRadius: 8, background: 'white' }}
    >
      <path d={squares.join('')} fill="black" />
    </svg>
  );
}
