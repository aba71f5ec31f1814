import { useEffect, useState } from 'react';
import { highlight } from './highlight.ts';
import type { Token } from './protocol.ts';

/** The colours of each line of a text. There are none until the worker has answered. */
export function useColours(fileName: string, text: string): Token[][] {
  const [known, setKnown] = useState<{ text: string; lines: Token[][] } | null>(null);
  useEffect(() => {
    let wanted = true;
    void highlight(fileName, text).then((lines) => wanted && setKnown({ text, lines }));
    return (): void => {
      wanted = false;
    };
  }, [fileName, text]);
  return known?.text === text ? known.lines : [];
}
