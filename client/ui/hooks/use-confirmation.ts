import { useEffect, useState } from 'react';

const SHOWN_MS = 3000;

/** A flag that a call raises for three seconds, to say that something worked. */
export function useConfirmation(): [shown: boolean, confirm: () => void] {
  const [confirmations, setConfirmations] = useState(0);
  useEffect(() => {
    if (confirmations === 0) return undefined;
    const timer = setTimeout(() => setConfirmations(0), SHOWN_MS);
    return (): void => clearTimeout(timer);
  }, [confirmations]);
  return [confirmations > 0, () => setConfirmations((count) => count + 1)];
}
